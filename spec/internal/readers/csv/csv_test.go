package csv

import (
	"strings"
	"testing"

	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record/recordtest"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

const (
	stop = "When it is dry, the pump shall stop."
	both = "P-1: " + stop + "\nP-2: The pump shall hum."
	body = "P-1,\"" + stop + "\"\nP-2,The pump shall hum.\n"
)

var tables = map[string]struct{ text, want string }{
	"commas":      {"ID,Text\n" + body, both},
	"semicolons":  {"Req. ID;Requirement\nP-1;" + stop + "\nP-2;The pump shall hum.", both},
	"tabs":        {"Description\tidentifier\n" + stop + "\tP-1\nThe pump shall hum.\tP-2\n", both},
	"stated":      {"sep=^\nID^Text\nP-1^" + stop + "\nP-2^The pump shall hum.\n", both},
	"title":       {"Requirements,\nAll of these shall be met.\nStatus,Draft\n,\n\nID,Text\n,\n" + body + "ID,Text\n", both},
	"total":       {"ID,Text,Cost\n" + body + "Total,,7\n", both},
	"no header":   {body, both},
	"own headers": {"Kennung,Anforderung\n" + body, both},
	"line break":  {"ID, Text\nP-1, \"When it is dry,\nthe pump shall stop.\"\nP-2, The pump shall hum.\n", both},
	"no ids":      {"Requirement\n" + stop + "\nThe pump shall hum.\n", "row-1: " + stop + "\nrow-2: The pump shall hum."},
	"inches":      {"ID,Text\nP-1,The 5\" pipe shall carry 2*3*4 l.\n", "P-1: The 5\" pipe shall carry 2*3*4 l."},
	"list":        {"ID,Text\nP-1,\"It shall log:\n- flow\n- heat\"\n", "P-1: It shall log: flow; heat"},
	"status": {
		"ID,Text,Status,Test Status\nP-1,It shall hum.,Obsolete,\nP-2,It shall stop.,Approved,Rejected\n",
		"P-2: It shall stop.\nretired P-1",
	},
	"DOORS": {
		"Object Identifier,Object Heading,Object Text\nS-1,Pumps,\nS-2,,It shall hum.\n", "S-2: It shall hum.",
	},
	"Jira": {
		"Summary,Issue key,Issue id,Description,Labels,Labels\nHum,P-1,100,It *shall* set {{on}}.,a,b\n" +
			"It shall stop,P-2,101,Except at night.,,\nFix the seal,P-3,102,,,\n",
		"P-1: It shall set `on`.\nP-2: It shall stop. Except at night.\nP-3: Fix the seal",
	},
	"another column": {
		"ID,Text,Criteria\nP-1,It shall hum.,It shall be heard.\n", "P-1: It shall hum.\nthe column `Criteria` is not read…",
	},
	"two texts": {
		"ID,Requirement,Description\nP-1,It shall hum.,It shall stop.\n",
		"t.csv:1:1: the text could be in any of the columns `Requirement`, `Description`; name one as `text_column`…",
	},
	"two ids": {
		"ID,Key,Text\n1,2,It shall hum.\n",
		"t.csv:1:1: the ids could be in any of the columns `ID`, `Key`; name one as `id_column`…",
	},
	"open quotation": {"ID,Text\nP-0,\"It shall hum.\n" + body, "t.csv:2:5: this cell's quotation mark is not closed…"},
	"unquoted comma": {
		"ID,Text\nP-1," + stop + "\nP-2,It shall hum.\n", "P-2: It shall hum.\nt.csv:2:21: this row has 3 cells…",
	},
}

func read(text string, chosen Columns) document.Document {
	return Read(&source.File{Path: "t.csv", Text: text}, chosen)
}

func TestTables(t *testing.T) {
	for name, table := range tables {
		t.Run(name, func(t *testing.T) { recordtest.Expect(t, read(table.text, Columns{}), table.want) })
	}
}

func TestChosenColumns(t *testing.T) {
	recordtest.Expect(t, read(tables["two texts"].text, Columns{Text: []string{"Body", "description"}}), "P-1: It shall stop.")
	recordtest.Expect(t, read(tables["two ids"].text, Columns{ID: []string{"Key"}}), "2: It shall hum.")
	recordtest.Expect(t, read(tables["two ids"].text, Columns{ID: []string{"Kye"}}), "t.csv:1:1: `id_column` names none…")
}

func TestTooManyColumns(t *testing.T) {
	text := "sep=,\nID,Text\nP-1,It shall hum." + strings.Repeat(",", mostColumns)
	recordtest.Expect(t, read(text, Columns{}), "t.csv:3:16401: the table is past the limit…")
}

func TestOtherDataIsNoSpecification(t *testing.T) {
	if doc := read("name,version\nnumpy,2.1\n", Columns{}); doc.Standing != document.Cites {
		t.Errorf("a list of packages has the standing %v", doc.Standing)
	}
}

func TestOnlyTitlesAreFragments(t *testing.T) {
	found := read("ID,Text\nP-1,Pump control\nP-2,The pump hums.\n", Columns{}).Requirements
	if !found[0].Fragment || found[1].Fragment {
		t.Errorf("got %+v", found)
	}
}

func FuzzRead(f *testing.F) {
	for _, table := range tables {
		f.Add([]byte(table.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, _ := source.Decode("t.csv", data); file != nil {
			recordtest.Sound(t, Read(file, Columns{}))
		}
	})
}

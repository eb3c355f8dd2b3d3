package conformance

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// inShell runs a script in which "$0" is the program.
func inShell(t *testing.T, root, script string) (output string, exit int) {
	command := exec.CommandContext(t.Context(), "sh", "-c", script, *binary)
	command.Dir = root
	printed, _ := command.CombinedOutput() // the exit code says it
	return string(printed), command.ProcessState.ExitCode()
}

func textOf(t *testing.T, root, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	must(t, err)
	return string(text)
}

func TestOutputNeverReplacesAnInput(t *testing.T) {
	t.Parallel()
	inputs := files{
		specFile: oneRequirement, modelFile: onAndOff + "[requirements.REQ-001]\nthen = \"on\"\n", configFile: "",
		intentionsFile: "# none\n", ".specify/vocabulary.toml": "# none\n", "specs/a/tasks.md": "- [ ] T1 REQ-001\n",
		"docs/notes.md": "# Notes\n\nStatus: pass (0 errors, 0 warnings, 0 advisories)\n",
	}
	root := inputs.write(t)
	links := `ln -s specs/a/spec.md soft && ln specs/a/spec.md hard && ln -s specs/a folder && ` +
		`"$0" lint --json --output saved && ln -s saved soft-saved && ln saved hard-saved`
	if output, exit := inShell(t, root, links); exit != 0 {
		t.Fatal(output)
	}
	attempts := []string{
		"lint --output soft", "lint --output hard", "lint --output folder/../a/spec.md", "lint --certify --output hard",
		"lint --output /dev/stdout >> hard", "lint --report json=new --report html=soft", "export smv --output hard",
		"lint --output specs/a/vocabulary.toml", "lint --baseline saved --output soft-saved",
		"lint --baseline saved --report json=hard-saved", "lint --baseline /dev/stdin --output saved < saved",
		"lint --output saved --report json=soft-saved",
	}
	for name := range inputs {
		attempts = append(attempts, "lint --output "+name, "export smv --output "+name)
	}
	before := describeTree(t, root)
	for _, arguments := range attempts {
		if output, exit := inShell(t, root, `"$0" `+arguments); exit != 2 || !maps.Equal(before, describeTree(t, root)) {
			t.Fatalf("%s: exit %d, %s", arguments, exit, output)
		}
	}
}

// The search for specifications reads each of these files.
func TestOutputReplacesAnEarlierReport(t *testing.T) {
	t.Parallel()
	contradiction := oneRequirement + "- REQ-002: The pump shall start.\n- REQ-003: The pump shall not start.\n"
	script := `"$0" lint --color always --output coloured.md`
	for name := range strings.FieldsSeq("text json sarif github gitlab rdjson junit markdown html") {
		script += fmt.Sprintf(" --report %s=%[1]s.md", name)
	}
	for _, specification := range []string{oneRequirement, contradiction} {
		root := files{specFile: specification, "text.md": ""}.write(t)
		for range 2 {
			if output, exit := inShell(t, root, script); exit > 1 {
				t.Error(output)
			}
		}
	}
}

func TestOutputAddsToAStream(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"lint", "export smv"} {
		root := files{modelFile: onAndOff + "[requirements.REQ-001]\nthen = \"on\"\n"}.write(t)
		printed, _ := inShell(t, root, `"$0" `+command)
		for _, script := range []string{
			"echo a > log; run /dev/stdout >> log; echo z >> log",
			"echo a > log; run /dev/stderr 2>> log; echo z >> log",
			"echo a > log; run /dev/fd/7 7>> log; echo z >> log",
			"echo a > log; exec 7>> log; run /proc/$$/fd/7; echo z >> log",
			"echo a > log; run log >> log; echo z >> log",
			"{ echo a; run /proc/self/fd/1; echo z; } > log",
			"ln -s /dev/stdout link; { echo a; run link; echo z; } > log",
			"{ echo a; run /dev/stdout; echo z; } | cat > log",
			"mkfifo pipe; echo a > log; cat pipe >> log & run pipe; wait; test -p pipe && echo z >> log",
		} {
			output, _ := inShell(t, root, `run() { "$0" `+command+` --output "$1"; }; `+script)
			if got := textOf(t, root, "log"); got != "a\n"+printed+"z\n" {
				t.Errorf("%s: %s: %s leaving\n%s", command, script, output, got)
			}
		}
		for _, script := range []string{" --output /dev/fd/9", " --output /dev/stdin < log", " > /dev/full"} {
			if output, exit := inShell(t, root, `"$0" `+command+script); exit != 2 {
				t.Errorf("%s%s: exit %d, %s", command, script, exit, output)
			}
		}
	}
}

func TestWritersKeepLinksAndPermissions(t *testing.T) {
	t.Parallel()
	root := files{"kept/model": "", "kept/report": "old"}.write(t)
	output, _ := inShell(t, root, `umask 077; chmod 664 kept/*; ln -s ../../kept/model specs/a/model.toml
		ln -s kept/report report; ln -s kept/new new
		{ "$0" model draft --write && "$0" lint --output report --report json=new; } > /dev/null
		stat -c %F specs/a/model.toml report new; stat -c %a kept/model kept/report; find kept -size 0; ls -A kept`)
	if want := strings.Repeat("symbolic link\n", 3) + "664\n664\nmodel\nnew\nreport\n"; output != want {
		t.Error(output)
	}
}

func TestWritersSideBySideKeepEachOthersChanges(t *testing.T) {
	t.Parallel()
	const count = 12
	root := files{
		specFile: "", "inner/" + configFile: "",
		"inner/" + specFile:  numbered(count, "- REQ-%03d: The pump shall log code %[1]d.\n"),
		"inner/" + modelFile: "infer = true\n" + numbered(count/2, "[requirements.REQ-%03d]\nthen = \"logged\"\n"),
	}.write(t)
	var writers sync.WaitGroup
	for i := 1; i <= count; i++ {
		// Half take the folder around it for the project.
		project, feature := ".", "inner/specs/a"
		if i%2 == 0 {
			project, feature = "inner", "specs/a"
		}
		script := fmt.Sprintf(`"$0" model stamp %s:REQ-%03d --project %s`, feature, i, project)
		if i > count/2 {
			script = fmt.Sprintf(`echo '{"id":"%s:REQ-%03d","then":"logged"}' | "$0" model add --project %s`, feature, i, project)
		}
		writers.Go(func() {
			if output, exit := inShell(t, root, script); exit != 0 {
				t.Errorf("%s: %s", script, output)
			}
		})
	}
	writers.Wait()
	if model := textOf(t, root, "inner/"+modelFile); strings.Count(model, "sentence = ") != count {
		t.Error(model)
	}
}

func TestNoWriterPassesALimit(t *testing.T) {
	t.Parallel()
	const limit = 16 << 20
	full := func(text string) string { return text + "#" + strings.Repeat("x", limit-len(text)-2) + "\n" }
	entry := onAndOff + "[requirements.REQ-001]\nthen = \"on\"\n"
	contradiction := oneRequirement + "- REQ-002: The pump shall start.\n- REQ-003: The pump shall not start.\n"
	root := files{
		specFile: contradiction, modelFile: full(entry), intentionsFile: full(""),
		"specs/b/spec.md": oneRequirement, "specs/b/model.toml": entry,
		"lines":     `{"id": "a:REQ-002", "then": "on"}`,
		"terms.ttl": `<urn:a> a <` + skos + `Concept>; <` + skos + `definition> "` + strings.Repeat("x", limit) + `" .`,
	}.write(t)
	before := describeTree(t, root)
	for _, arguments := range []string{
		"model draft --all --write", "model stamp specs/b specs/a", "model add lines", "model rename on switched-on",
		"dismiss a:REQ-002 a:REQ-003 --reason Misread.", "vocab-import terms.ttl",
	} {
		output, exit := inShell(t, root, `"$0" `+arguments)
		if exit == 0 || !strings.Contains(output, "would be larger than the limit") || !maps.Equal(before, describeTree(t, root)) {
			t.Errorf("%s: exit %d, %.300s", arguments, exit, output)
		}
	}
}

const skos = "http://www.w3.org/2004/02/skos/core#"

func TestKilledWriterLeavesNoLockAndNothingThatIsRead(t *testing.T) {
	t.Parallel()
	root := files{configFile: `spec_glob = ["specs/*/*"]`}.write(t)
	before := answer(t, root, "lint --all --json")
	must(t, os.WriteFile(filepath.Join(root, "specs/a/.ears-sdd-HALF.tmp"), []byte(oneRequirement+"\xff"), 0o666))
	if after := answer(t, root, "lint --all --json"); after != before {
		t.Error(after)
	}

	// init holds the lock while it waits for specify, which outlives it and so must not have inherited the lock.
	tools := t.TempDir()
	alive := filepath.Join(tools, "alive")
	child := "#!/bin/sh\nexec 3<" + alive + "\nexec cat <&3\n"
	must(t, errors.Join(syscall.Mkfifo(alive, 0o666), os.WriteFile(filepath.Join(tools, "specify"), []byte(child), 0o777)))
	killed := commandIn(t, root, "init --integration claude")
	killed.Env = append(killed.Env, "PATH="+tools+":"+os.Getenv("PATH"), "TMPDIR="+tools)
	must(t, killed.Start())
	pipe, err := os.OpenFile(alive, os.O_WRONLY, 0)
	must(t, errors.Join(err, killed.Process.Kill()))
	_ = killed.Wait() // it was killed
	output, exit := inShell(t, root, `"$0" model draft --all --write`)
	if must(t, pipe.Close()); exit != 0 {
		t.Error(output)
	}
}

func TestInitAddsTheRestOfSpecKitAfterAFullDisk(t *testing.T) {
	t.Parallel()
	const specify = `#!/bin/sh
[ "$1" = init ] || exit 0
ulimit -S -f unlimited
mkdir -p .specify/templates && echo {} > .specify/init-options.json && head -c 99999 /dev/zero > .specify/templates/large
`
	root := files{"bin/specify": specify}.write(t)
	const run = `chmod +x bin/specify; PATH=$PWD/bin:$PATH "$0" init --integration claude`
	if output, exit := inShell(t, root, "ulimit -S -f 64; "+run); exit != 2 || !strings.Contains(output, "large: file too large") {
		t.Fatalf("exit %d, %s", exit, output)
	}
	if output, _ := inShell(t, root, run); !strings.Contains(output, "Created .specify/templates/large") {
		t.Error(output)
	}
}

func TestOutputNeverReplacesAFileOfGit(t *testing.T) {
	t.Parallel()
	kept := files{
		".gitignore": "build\n", ".git/HEAD": "ref: refs/heads/main\n", ".git/info/exclude": "notes\n",
		"app/" + specFile: oneRequirement, "app/.specify/feature.json": `{"feature_directory": "specs/a"}`,
	}
	root := kept.write(t)
	for name, text := range kept {
		output, exit := inShell(t, root, `"$0" lint --all --project app --output `+name)
		if exit != 2 || textOf(t, root, name) != text {
			t.Errorf("%s: exit %d, %s", name, exit, output)
		}
	}
	const ownReport = `"$0" lint --all --project app --json --output .git/report.json`
	if output, exit := inShell(t, root, ownReport+" && "+ownReport); exit != 0 {
		t.Error(output)
	}
}

func TestInitUndoesWhatSpecifyLeftHalfWritten(t *testing.T) {
	t.Parallel()
	const hooks, registry = ".specify/extensions.yml", ".specify/extensions/.registry"
	const command = ".specify/extensions/ears-sdd/commands/plan.md"
	const specify = "#!/bin/sh\nmkdir -p $(dirname " + command + ") && cp $3/commands/plan.md offered\n" +
		"true >" + hooks + " >" + registry + " >" + command + "\n"
	for _, ending := range []string{"exit 1", "kill -TERM $PPID; exec sleep 60"} {
		root := files{"bin/specify": specify + ending, hooks: "hooks: {}\n", ".specify/init-options.json": "{}"}.write(t)
		const run = `chmod +x bin/specify; PATH=$PWD/bin:$PATH "$0" init >/dev/null 2>&1; `
		left, _ := inShell(t, root, "{ "+run+run+"} 2>/dev/null; find . -name '.ears-sdd-*' -o -name .registry")
		if left != "" || textOf(t, root, hooks) != "hooks: {}\n" {
			t.Errorf("%s leaves %q and the hooks %q", ending, left, textOf(t, root, hooks))
		}
		if offered := textOf(t, root, "offered"); !strings.Contains(offered, "ears-sdd lint --all") {
			t.Errorf("after %s, the second run installs %q", ending, offered)
		}
	}
}

func TestAFullDiskLosesNothingOfAnyWriter(t *testing.T) {
	t.Parallel()
	contradiction := oneRequirement + "- REQ-002: The pump shall start.\n- REQ-003: The pump shall not start.\n"
	root := files{
		specFile: contradiction, modelFile: "# mine\n", intentionsFile: "# mine\n", "report": "old",
		"lines": `{"id": "a:REQ-002", "skip": "It is no behaviour."}`,
	}.write(t)
	// A temporary file changes its folder's time, so only names and contents are compared.
	const list = "find . | sort; find . -type f | sort | xargs cat"
	before, _ := inShell(t, root, list)
	for _, arguments := range []string{
		"model draft --all --write", "model add lines", "model fill --with 'cat lines'", "init", "lint --output report",
		"dismiss a:REQ-002 a:REQ-003 --reason Misread.",
	} {
		output, exit := inShell(t, root, `ulimit -S -f 0; "$0" `+arguments)
		after, _ := inShell(t, root, list)
		if exit != 2 || !strings.Contains(output, "file too large") || after != before {
			t.Errorf("%s: exit %d, %s", arguments, exit, output)
		}
	}
}

package reqif

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/ears-sdd/ears-sdd/schemas/report"
	"github.com/ears-sdd/ears-sdd/spec/internal/document"
	"github.com/ears-sdd/ears-sdd/spec/internal/finding"
	"github.com/ears-sdd/ears-sdd/spec/internal/readers/record"
	"github.com/ears-sdd/ears-sdd/spec/internal/source"
)

// ReadArchive reads the ReqIF files in a zip archive as one document, in memory, and never opens an attachment.
// A position has the archive's path, which a user can open, and the line and column of the file inside.
func ReadArchive(tree source.Tree, name string) document.Document {
	data, fault := tree.Bytes(name)
	if fault != nil {
		return record.Refused(fault)
	}
	members, err := membersOf(data)
	if err != nil {
		return record.Refused(&source.Fault{At: report.StartOf(name), Message: "cannot be read: " + err.Error()})
	}
	files := make([]*source.File, len(members))
	for i, member := range members {
		if files[i], fault = unpack(name, member); fault != nil {
			return refusedIn(member, fault)
		}
	}
	joined, starts := source.Join(name, files)
	r := newReader()
	for i, start := range starts {
		if fault := r.add(joined, document.Span{Start: start, End: start + len(files[i].Text)}); fault != nil {
			return refusedIn(members[i], fault)
		}
	}
	return r.document(joined)
}

func refusedIn(member *zip.File, fault *source.Fault) document.Document {
	name := finding.Quote(strings.ToValidUTF8(member.Name, "?"))
	return record.Refused(&source.Fault{At: fault.At, Message: "in " + name + ", " + fault.Message})
}

// membersOf trusts the sizes that the archive states, since the zip package fails a read that passes one.
func membersOf(data []byte) (members []*zip.File, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // no name is ever used as a path
		return nil, errors.New("it is not a zip archive, or it is cut short")
	}
	left := uint64(source.MaxFileSize)
	for _, member := range archive.File {
		isResourceFork := strings.HasPrefix(path.Base(member.Name), "._")
		if isResourceFork || !strings.EqualFold(path.Ext(member.Name), ".reqif") {
			continue
		}
		if member.UncompressedSize64 > left {
			return nil, errors.New("its ReqIF files unpack to more than the limit of 16 MiB")
		}
		left -= member.UncompressedSize64
		members = append(members, member)
	}
	if members == nil {
		return nil, errors.New("the archive holds no `.reqif` file")
	}
	slices.SortStableFunc(members, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	return members, nil
}

func unpack(archive string, member *zip.File) (*source.File, *source.Fault) {
	damaged := &source.Fault{
		At: report.StartOf(archive), Message: "the data is damaged, encrypted or packed in an unknown way",
	}
	packed, err := member.Open()
	if err != nil {
		return nil, damaged
	}
	data, err := io.ReadAll(packed)
	if errors.Join(err, packed.Close()) != nil {
		return nil, damaged
	}
	return source.Decode(archive, data)
}

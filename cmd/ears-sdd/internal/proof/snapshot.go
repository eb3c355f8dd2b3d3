package proof

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"sync"
	"time"
)

// Snapshot is a file system that repeats the answers another gave. A prover that
// loads it sees the same project, with the same links and unreadable files, and no disk.
type Snapshot map[Request]Response

// Request is one call on a file system.
type Request struct {
	Call Call
	Name string
}

// Call is a method of a file system.
type Call uint8

const (
	callOpen Call = iota
	callStat
	callLstat
	callReadDir
	callReadLink
)

// Response holds whichever of these a call returned.
type Response struct {
	Failed, Absent bool
	Entries        []Entry
	// Data is a file's content or a link's target.
	Data []byte
}

// Entry describes a file.
type Entry struct {
	Base   string
	Kind   fs.FileMode
	Length int64
}

func (s Snapshot) answer(call Call, name string) (Response, error) {
	switch response, recorded := s[Request{call, name}]; {
	case !recorded || response.Absent:
		return Response{}, fs.ErrNotExist
	case response.Failed:
		return Response{}, fs.ErrPermission
	default:
		return response, nil
	}
}

func (s Snapshot) info(call Call, name string) (fs.FileInfo, error) {
	response, err := s.answer(call, name)
	if err != nil || len(response.Entries) != 1 {
		return nil, cmp.Or(err, fs.ErrInvalid)
	}
	return fileInfo{response.Entries[0]}, nil
}

// HasNoIgnoredFiles keeps the loader from asking the prover's disk what git ignores. No such file was recorded.
func (s Snapshot) HasNoIgnoredFiles() {}

// Stat implements [fs.StatFS].
func (s Snapshot) Stat(name string) (fs.FileInfo, error) { return s.info(callStat, name) }

// Lstat implements [fs.ReadLinkFS].
func (s Snapshot) Lstat(name string) (fs.FileInfo, error) { return s.info(callLstat, name) }

// ReadLink implements [fs.ReadLinkFS].
func (s Snapshot) ReadLink(name string) (string, error) {
	response, err := s.answer(callReadLink, name)
	return string(response.Data), err
}

// ReadDir implements [fs.ReadDirFS].
func (s Snapshot) ReadDir(name string) (entries []fs.DirEntry, err error) {
	response, err := s.answer(callReadDir, name)
	for _, entry := range response.Entries {
		entries = append(entries, fs.FileInfoToDirEntry(fileInfo{entry}))
	}
	return entries, err
}

// Open implements [fs.FS], for regular files.
func (s Snapshot) Open(name string) (fs.File, error) {
	response, err := s.answer(callOpen, name)
	if err != nil {
		return nil, err
	}
	return newMemoryFile(name, response.Data), nil
}

type fileInfo struct{ Entry }

func (i fileInfo) Name() string       { return i.Base }
func (i fileInfo) Size() int64        { return i.Length }
func (i fileInfo) Mode() fs.FileMode  { return i.Kind }
func (i fileInfo) ModTime() time.Time { return time.Time{} }
func (i fileInfo) IsDir() bool        { return i.Kind.IsDir() }
func (i fileInfo) Sys() any           { return nil }

type memoryFile struct {
	io.Reader
	info fileInfo
}

func newMemoryFile(name string, data []byte) memoryFile {
	return memoryFile{bytes.NewReader(data), fileInfo{Entry{Base: path.Base(name), Length: int64(len(data))}}}
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f memoryFile) Close() error               { return nil }

// recorder passes calls on to a file system, and makes a snapshot of the answers.
type recorder struct {
	files    fs.FS
	mutex    sync.Mutex
	snapshot Snapshot
}

func newRecorder(files fs.FS) *recorder { return &recorder{files: files, snapshot: Snapshot{}} }

func (r *recorder) record(call Call, name string, response Response, err error) {
	response.Failed, response.Absent = err != nil, errors.Is(err, fs.ErrNotExist)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.snapshot[Request{call, name}] = response
}

func (r *recorder) info(call Call, name string, ask func(fs.FS, string) (fs.FileInfo, error)) (fs.FileInfo, error) {
	info, err := ask(r.files, name)
	var response Response
	if err == nil {
		response.Entries = []Entry{{info.Name(), info.Mode(), info.Size()}}
	}
	r.record(call, name, response, err)
	return info, err
}

func (r *recorder) Stat(name string) (fs.FileInfo, error)  { return r.info(callStat, name, fs.Stat) }
func (r *recorder) Lstat(name string) (fs.FileInfo, error) { return r.info(callLstat, name, fs.Lstat) }

func (r *recorder) ReadLink(name string) (string, error) {
	target, err := fs.ReadLink(r.files, name)
	r.record(callReadLink, name, Response{Data: []byte(target)}, err)
	return target, err
}

func (r *recorder) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(r.files, name)
	var response Response
	for _, entry := range entries {
		response.Entries = append(response.Entries, Entry{Base: entry.Name(), Kind: entry.Type()})
	}
	r.record(callReadDir, name, response, err)
	return entries, err
}

// Open reads the whole file. The loader opens only regular ones whose size it has checked.
func (r *recorder) Open(name string) (fs.File, error) {
	data, err := fs.ReadFile(r.files, name)
	r.record(callOpen, name, Response{Data: data}, err)
	if err != nil {
		return nil, err
	}
	return newMemoryFile(name, data), nil
}

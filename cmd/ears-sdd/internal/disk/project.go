package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Project is the files under a folder. It remembers what was read, so that none of it is written over unawares.
type Project struct {
	root  string
	files fs.FS

	mutex sync.Mutex
	// read has each file as it was when first opened, and missed the names that were looked for in vain.
	read   map[string]fs.FileInfo
	missed map[string]bool
}

// Open returns the project at root, an absolute path with no link in it.
func Open(root string) *Project {
	return &Project{root: root, files: os.DirFS(root), read: map[string]fs.FileInfo{}, missed: map[string]bool{}}
}

// Root returns the project's folder.
func (p *Project) Root() string { return p.root }

// Open implements [fs.FS].
func (p *Project) Open(name string) (fs.File, error) {
	file, err := p.files.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if p.read[name] == nil {
			p.read[name] = info
		}
	}
	return file, nil
}

// Lstat implements [fs.ReadLinkFS].
func (p *Project) Lstat(name string) (fs.FileInfo, error) {
	info, err := fs.Lstat(p.files, name)
	if os.IsNotExist(err) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.missed[name] = true
	}
	return info, err
}

// ReadLink implements [fs.ReadLinkFS].
func (p *Project) ReadLink(name string) (string, error) { return fs.ReadLink(p.files, name) }

// Stat implements [fs.StatFS].
func (p *Project) Stat(name string) (fs.FileInfo, error) { return fs.Stat(p.files, name) }

// ReadDir implements [fs.ReadDirFS].
func (p *Project) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(p.files, name) }

// ReadAs returns the name under which a file was read, however its path is spelt, or "" if it was not.
func (p *Project) ReadAs(path string) (name string) {
	now, err := os.Stat(path)
	if err != nil {
		return ""
	}
	own := p.NameOf(path)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.read[own] != nil {
		return own
	}
	for candidate, info := range p.read {
		if os.SameFile(info, now) && (name == "" || candidate < name) && p.isStillAt(candidate, now) {
			name = candidate
		}
	}
	return name
}

// isStillAt tells a hard link from a new file that has the number of a deleted one.
func (p *Project) isStillAt(name string, file fs.FileInfo) bool {
	info, err := p.Stat(name)
	return err == nil && os.SameFile(info, file)
}

// Missed reports whether a name was looked for, and not there.
func (p *Project) Missed(name string) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.missed[name]
}

// NameOf returns the project's name for what a path leads to, or "" if that is outside it.
func (p *Project) NameOf(path string) string {
	name, err := filepath.Rel(p.root, Resolve(path))
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.ToSlash(name)
}

// hasChanged reports whether a file is other than it was read, or has appeared since it was looked for.
func (p *Project) hasChanged(path string) bool {
	now, err := os.Stat(path)
	name := p.NameOf(path)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	then := p.read[name]
	if then == nil {
		return err == nil
	}
	return err != nil || !os.SameFile(then, now) || then.Size() != now.Size() || !then.ModTime().Equal(now.ModTime())
}

func (p *Project) pathOf(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

const mostLinks = 40

// descriptorPath matches the names of open files, with the process's number where the name has one.
var descriptorPath = regexp.MustCompile(`^(?:/dev|/proc/(\d+)(?:/task/\d+)?)/fd/(\d+)$`)

// Resolve returns the absolute path that writing to a name reaches, whether or not a file is there.
// It stops at the name of a descriptor, which only looks like a link.
func Resolve(name string) string {
	// Nothing is cleaned before its links are followed, since ".." after a link is not the link's folder.
	if working, err := os.Getwd(); err == nil && filepath.VolumeName(name) == "" && !isRooted(name) {
		name = working + string(filepath.Separator) + name
	}
	for range mostLinks {
		written, base := filepath.Split(name)
		folder, err := filepath.EvalSymlinks(written)
		if err != nil || base == "" {
			break
		}
		name = filepath.Join(folder, base)
		target, err := os.Readlink(name)
		if err != nil || descriptorPath.MatchString(name) {
			break
		}
		name = target
		if !filepath.IsAbs(target) {
			name = folder + string(filepath.Separator) + target
		}
	}
	return name
}

func isRooted(name string) bool { return name != "" && os.IsPathSeparator(name[0]) }

// openStream returns nil for a name that is, or will be, an ordinary file.
func openStream(name string) (*os.File, error) {
	descriptor := descriptorPath.FindStringSubmatch(Resolve(name))
	if descriptor != nil && (descriptor[1] == "" || descriptor[1] == strconv.Itoa(os.Getpid())) {
		if number, err := strconv.Atoi(descriptor[2]); err == nil {
			return duplicate(number)
		}
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return os.OpenFile(name, os.O_WRONLY, 0)
	case descriptor != nil:
		return os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	}
	return standardStreamTo(info)
}

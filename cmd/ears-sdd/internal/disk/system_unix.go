//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// duplicate shares an inherited descriptor's position, which opening its name again would not.
func duplicate(descriptor int) (*os.File, error) {
	// One that closes on exec was not inherited, but opened by this process.
	if flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFD, 0); err != nil || flags&unix.FD_CLOEXEC != 0 {
		return nil, unix.EBADF
	}
	copied, err := unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "stream"), nil
}

// standardStreamTo returns standard output or error if it goes to the file, and else nil.
func standardStreamTo(file fs.FileInfo) (*os.File, error) {
	for descriptor, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return duplicate(unix.Stdout + descriptor)
		}
	}
	return nil, nil
}

// keepOwner does what the user may: root can keep both, and a member the group.
func keepOwner(file *os.File, old fs.FileInfo) {
	if owner, known := old.Sys().(*syscall.Stat_t); known && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = file.Chown(-1, int(owner.Gid))
	}
}

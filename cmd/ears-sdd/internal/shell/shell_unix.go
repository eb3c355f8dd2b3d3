//go:build !windows

package shell

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// Command returns the process that runs a command line.
func Command(ctx context.Context, line string) *exec.Cmd {
	return exec.CommandContext(ctx, "sh", "-c", line)
}

// InGroup is [Command] for a process that [KillGroup] can end with all that it started.
func InGroup(ctx context.Context, line string) *exec.Cmd {
	process := Command(ctx, line)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return process
}

// KillGroup ends a process of [InGroup].
func KillGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

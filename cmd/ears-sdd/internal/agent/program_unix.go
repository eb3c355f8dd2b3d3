//go:build !windows

package agent

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

func shellInGroup(ctx context.Context, command string) *exec.Cmd {
	process := exec.CommandContext(ctx, "sh", "-c", command)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return process
}

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

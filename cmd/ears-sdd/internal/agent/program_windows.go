package agent

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shellInGroup writes the command line itself, because cmd does not undo Go's quoting.
func shellInGroup(ctx context.Context, command string) *exec.Cmd {
	process := exec.CommandContext(ctx, "cmd")
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /D /S /C "` + command + `"`}
	return process
}

func killGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
}

package shell

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// Command writes the command line itself, because cmd does not undo Go's quoting.
func Command(ctx context.Context, line string) *exec.Cmd {
	process := exec.CommandContext(ctx, "cmd")
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /D /S /C "` + line + `"`}
	return process
}

// InGroup needs nothing more here, where [KillGroup] goes by the tree of processes.
func InGroup(ctx context.Context, line string) *exec.Cmd { return Command(ctx, line) }

// KillGroup ends a process of [InGroup].
func KillGroup(leader *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
}

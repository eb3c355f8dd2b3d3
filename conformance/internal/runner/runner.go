// Package runner runs cases against a binary and judges its reports.
//
// A case is a folder with a project/, a cmd.json and an expected.json.
package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/ears-sdd/ears-sdd/schemas"
)

// Command is a case's cmd.json. The runner adds --project and --json to Args.
type Command struct {
	Note string            `json:"note"`
	Args []string          `json:"args"`
	Env  map[string]string `json:"env"`
	Exit int               `json:"exit"`
}

// Runner holds a binary to the report schema and to cases.
type Runner struct {
	binary string
	schema *jsonschema.Schema
}

// New returns a runner for the binary.
func New(binary string) (*Runner, error) {
	text, _ := schemas.Text(schemas.Report)
	schema, err := jsonschema.CompileString("report.schema.json", text)
	return &Runner{binary, schema}, err
}

// Start runs a command on a project, checks its exit code, and returns its output.
func (r *Runner) Start(ctx context.Context, project string, command Command) ([]byte, error) {
	process := exec.CommandContext(ctx, r.binary, append(command.Args, "--project", project, "--json")...)
	process.Env = append(os.Environ(), "SPECIFY_FEATURE_DIRECTORY=", "SPECIFY_INIT_DIR=")
	for name, value := range command.Env {
		process.Env = append(process.Env, name+"="+value)
	}
	var stderr bytes.Buffer
	process.Stderr = &stderr
	output, err := process.Output()
	if exited := new(exec.ExitError); err != nil && !errors.As(err, &exited) {
		return nil, err
	}
	if exit := process.ProcessState.ExitCode(); exit != command.Exit {
		return nil, fmt.Errorf("exit code %d, want %d\n%s%s", exit, command.Exit, &stderr, output)
	}
	return output, nil
}

// Run is Start, and also holds the output to the report schema.
func (r *Runner) Run(ctx context.Context, project string, command Command) ([]byte, error) {
	output, err := r.Start(ctx, project, command)
	if err != nil {
		return nil, err
	}
	document, err := Decode(output)
	if err == nil {
		err = r.schema.Validate(document)
	}
	return output, err
}

// ReadCommand returns the command of the case in a folder.
func ReadCommand(folder string) (command Command, err error) {
	data, err := os.ReadFile(filepath.Join(folder, "cmd.json"))
	if err == nil {
		err = json.Unmarshal(data, &command)
	}
	return command, err
}

// Check runs the case in a folder.
func (r *Runner) Check(ctx context.Context, folder string) error {
	command, err := ReadCommand(folder)
	if err != nil {
		return err
	}
	expected, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil {
		return err
	}
	actual, err := r.Run(ctx, filepath.Join(folder, "project"), command)
	if err != nil {
		return err
	}
	if err := Match(expected, actual); err != nil {
		return fmt.Errorf("%s\n%w\n%s", command.Note, err, actual)
	}
	return nil
}

//go:build unix

package action

import (
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"example.com/dodbench/internal/testutil/filetest"
)

const root = "../../.."

// A definition is the parts of action.yml that a runner obeys.
type definition struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []step }
}

type step struct {
	ID, If, Run, Uses string
	Env, With         values
}

type values map[string]string

// A runner is a machine for jobs, and the services that outlast one.
type runner struct {
	action string // the folder that holds the action
	env    values
	tools  string   // a folder at the start of the PATH
	caches []string // their keys, oldest first
	store  string   // holds each under its key
}

func newRunner(t *testing.T, action string) *runner {
	tools := t.TempDir()
	return &runner{action: action, tools: tools, store: t.TempDir(), env: values{
		"PATH": tools + ":" + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "GITHUB_JOB": "gate", "GITHUB_ACTION_PATH": action,
		"GITHUB_SERVER_URL": "http://127.0.0.1", "GOTOOLCHAIN": "local",
	}}
}

// mock puts a shell script on the runner's PATH.
func (r *runner) mock(t *testing.T, name, script string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(r.tools, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
}

// A job is one use of the action.
type job struct {
	context values // what expressions can name, such as "inputs.args"

	code          int // of the step that failed
	log, summary  string
	outputs       values
	artifactName  string
	artifactFiles filetest.Files
}

var expression = regexp.MustCompile(`\$\{\{ ([\w.-]+)(?: \|\| '(\w*)')? \}\}`)

func (j *job) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(whole string) string {
		match := expression.FindStringSubmatch(whole)
		return cmp.Or(j.context[match[1]], match[2])
	})
}

//nolint:misspell // GitHub's name for the function
var condition = regexp.MustCompile(`^(\$\{\{ !cancelled\(\) && )?([\w.-]+) != '(\w*)'( \}\})?$`)

func (j *job) runs(t *testing.T, s step) bool {
	t.Helper()
	if s.If == "" {
		return j.code == 0
	}
	match := condition.FindStringSubmatch(s.If)
	if match == nil {
		t.Fatalf("this runner cannot evaluate %q", s.If)
	}
	return (j.code == 0 || match[1] != "") && j.context[match[2]] != match[3]
}

// run does the action's steps in a workspace, with a new home and temporary folder.
func (r *runner) run(t *testing.T, workspace string, context values) *job {
	t.Helper()
	var action definition
	if err := yaml.Unmarshal([]byte(filetest.Read(t, root+"/action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	j := &job{context: values{"github.run_id": strings.Repeat("1", len(r.caches))}, outputs: values{}}
	maps.Copy(j.context, context)
	for name, input := range action.Inputs {
		j.context["inputs."+name] = cmp.Or(j.context["inputs."+name], j.expand(input.Default))
	}
	// As on a hosted runner, the paths stay the same from job to job.
	home := filepath.Join(r.store, "a home")
	if err := os.RemoveAll(home); err != nil {
		t.Fatal(err)
	}
	for _, s := range action.Runs.Steps {
		switch {
		case !j.runs(t, s):
		case s.Uses != "":
			r.use(t, j, s)
		default:
			r.shell(t, j, s, workspace, home)
		}
	}
	for name, output := range action.Outputs {
		j.outputs[name] = j.expand(output.Value)
	}
	return j
}

func (r *runner) shell(t *testing.T, j *job, s step, workspace, home string) {
	t.Helper()
	if strings.Contains(s.Run, "${{") {
		t.Fatalf("%q makes shell code of an expression", s.Run)
	}
	env := values{
		"HOME": home, "GITHUB_WORKSPACE": workspace, "RUNNER_TEMP": filepath.Join(home, "temp"),
		"GITHUB_EVENT_NAME": j.context["github.event_name"], "GITHUB_REF": j.context["github.ref"],
	}
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_ENV", "GITHUB_PATH"} {
		env[name] = filetest.Write(t, filepath.Join(env["RUNNER_TEMP"], name), "")
	}
	maps.Copy(env, r.env)
	for name, value := range s.Env {
		env[name] = j.expand(value)
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", s.Run)
	cmd.Dir = workspace
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	log, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	j.code, j.log = cmd.ProcessState.ExitCode(), j.log+string(log)
	j.summary += filetest.Read(t, env["GITHUB_STEP_SUMMARY"])
	for line := range strings.Lines(filetest.Read(t, env["GITHUB_OUTPUT"])) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		j.context["steps."+s.ID+".outputs."+name] = value
	}
	if changed := filetest.Read(t, env["GITHUB_ENV"]) + filetest.Read(t, env["GITHUB_PATH"]); changed != "" {
		t.Errorf("the action changed the job's environment: %s", changed)
	}
}

// use stands in for another action.
func (r *runner) use(t *testing.T, j *job, s step) {
	t.Helper()
	path, key, prefix := j.expand(s.With["path"]), j.expand(s.With["key"]), j.expand(s.With["restore-keys"])
	_, missing := os.Stat(path)
	switch name, _, _ := strings.Cut(s.Uses, "@"); name {
	case "actions/cache/restore":
		for _, saved := range slices.Backward(r.caches) {
			if saved == key || prefix != "" && strings.HasPrefix(saved, prefix) {
				copyTo(t, filepath.Join(r.store, saved), path)
				if saved == key {
					j.context["steps."+s.ID+".outputs.cache-hit"] = "true"
				}
				break
			}
		}
	case "actions/cache/save":
		if missing == nil && !slices.Contains(r.caches, key) {
			copyTo(t, path, filepath.Join(r.store, key))
			r.caches = append(r.caches, key)
		}
	case "actions/upload-artifact":
		if missing == nil {
			j.artifactName, j.artifactFiles = j.expand(s.With["name"]), filetest.Under(t, path)
		}
	default:
		t.Fatalf("this runner has no %s", s.Uses)
	}
}

// copyTo copies a file or a folder.
func copyTo(t *testing.T, from, to string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "cp", "-R", from, to).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

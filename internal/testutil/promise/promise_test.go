package promise

import (
	"slices"
	"testing"

	"github.com/spf13/cobra"
)

func TestCommandsListsWhatIsNotHidden(t *testing.T) {
	tool, run := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "run FILE"}
	tool.AddCommand(run, &cobra.Command{Use: "child", Hidden: true})
	run.Flags().IntP("count", "c", 1, "")
	run.Flags().Bool("secret", false, "")
	run.Flags().Lookup("secret").Hidden = true
	want := []string{"tool", "tool run", "tool run --count VALUE", "tool run -c = --count"}
	if got := Commands(tool); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJSONMayOnlyGainFields(t *testing.T) {
	const stored = `{"a": [{"b": 1}]}`
	for written, want := range map[string]bool{
		stored: true, `{"a": [{"b": 1, "c": 2}], "d": 3}`: true,
		`{"a": [{"c": 1}]}`: false, `{"a": [{"b": "1"}]}`: false, `{"a": [{"b": [1]}]}`: false, `{"a": []}`: false, `{`: false,
	} {
		if KeepsJSON([]byte(written), []byte(stored)) != want {
			t.Errorf("%s: want %v", written, want)
		}
	}
}

package promise

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Commands returns a line for cmd, for each of its flags, and likewise for the
// commands below it. Hidden ones are for the program's own use, and are left out.
func Commands(cmd *cobra.Command) []string {
	if cmd.Hidden {
		return nil
	}
	path := cmd.CommandPath()
	lines := []string{path}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		line := path + " --" + f.Name
		if f.NoOptDefVal == "" {
			line += " VALUE"
		}
		lines = append(lines, line)
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s = --%s", path, f.Shorthand, f.Name))
		}
	})
	for _, below := range cmd.Commands() {
		lines = append(lines, Commands(below)...)
	}
	return lines
}

package scenarios_test

import (
	"flag"
	"fmt"
	"os"

	"example.com/dodbench/internal/suite"
)

var pauseFlag = flag.String(suite.PauseFlag, "",
	"after the set-up and the result, print this `line` and wait for a byte of input, to let processes take turns")

// pause lets other processes have the machine. It exits if whoever would wake it is gone.
func pause() {
	if *pauseFlag == "" {
		return
	}
	fmt.Println(*pauseFlag)
	if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
		os.Exit(1)
	}
}

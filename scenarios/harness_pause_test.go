package scenarios_test

import (
	"flag"
	"fmt"
	"os"

	"example.com/dodbench/internal/suite"
)

var pauseFlag = flag.Bool(suite.PauseFlag, false, "wait for a byte of input after the set-up and after the result, so that processes can take turns")

// pause lets other processes have the machine. It exits if whoever would wake it is gone.
func pause() {
	if !*pauseFlag {
		return
	}
	fmt.Println(suite.Paused)
	if _, err := os.Stdin.Read(make([]byte, 1)); err != nil {
		os.Exit(1)
	}
}

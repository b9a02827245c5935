package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"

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

// allThreads is read before -test.cpu takes effect.
var allThreads = runtime.GOMAXPROCS(0)

// useThreads does nothing unless the process pauses. One that does is started with
// -test.cpu=1, because a forced collection takes several times as long with more
// threads, which wait for each other. The form still has them all whenever it runs.
func useThreads(n int) {
	if *pauseFlag {
		runtime.GOMAXPROCS(n)
	}
}

// threadSuffix returns the end of a benchmark's name that -test.cpu=1 would lose.
func threadSuffix() string {
	if *pauseFlag && runtime.GOMAXPROCS(0) == 1 && allThreads > 1 {
		return fmt.Sprint("-", allThreads)
	}
	return ""
}

package timer

import (
	"encoding/json"
	"os"
)

func dump(subjects []*Subject, paces []pace, turns [][]turn, round int) {
	if path := os.Getenv("TIMER_DUMP"); path != "" {
		f, _ := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		defer f.Close()
		for i, s := range subjects {
			var ts [][4]float64
			for _, t := range turns[i] {
				ts = append(ts, [4]float64{t.nsPerOp(), float64(t.ops), float64(t.wall), float64(t.lost)})
			}
			json.NewEncoder(f).Encode([]any{s.Bench, round, paces[i].warmUp, paces[i].ops, paces[i].patience, ts})
		}
	}
}

func tune(name string, usual float64) float64 {
	json.Unmarshal([]byte(os.Getenv(name)), &usual)
	return usual
}

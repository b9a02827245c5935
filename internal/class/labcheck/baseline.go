package labcheck

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"example.com/dodbench/internal/class/lab"
)

// cacheDir falls back on a folder that lasts as long as the Checker.
func (c *Checker) cacheDir() string {
	if c.CacheDir != "" {
		return c.CacheDir
	}
	if user, err := os.UserCacheDir(); err == nil {
		return filepath.Join(user, "dodbench", "labs")
	}
	return filepath.Join(c.temp, "cache")
}

// ownDigest stands for both the labs' content and the simulator. It is "" if this program cannot be read.
var ownDigest = sync.OnceValue(func() string {
	path, _ := os.Executable()
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(data))
})

// A baseline is the starter's counts as they are kept between runs.
type baseline struct {
	Counts counts
	Seal   string
}

// seal ties the counts to what made them, so that stale or damaged ones are not used.
func seal(starter *program, c counts) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, ownDigest(), starter.goVersion, starter.lab.Name, c)))
}

func (c *Checker) starterCounts(ctx context.Context, starter *program) (counts, error) {
	file := filepath.Join(c.cacheDir(), starter.lab.Name+".json")
	var kept baseline
	data, _ := os.ReadFile(file)
	if json.Unmarshal(data, &kept) == nil && ownDigest() != "" && kept.Seal == seal(starter, kept.Counts) {
		return kept.Counts, nil
	}

	sim, err := c.simulation(ctx, starter, starter)
	if err != nil {
		return nil, starterError("simulate", err)
	}
	defer sim.close()
	base, err := sim.measure(ctx, fixedSeed)
	if err != nil {
		return nil, starterError("simulate", err)
	}
	if i := slices.IndexFunc(starter.lab.Budgets, func(b lab.Budget) bool { return base[b.Metric] <= 0 }); i >= 0 {
		return nil, fmt.Errorf("the starter has no %s when built by %s, so that budget means nothing; try Go 1.26",
			starter.lab.Budgets[i].Metric.Label(), starter.goVersion)
	}
	// A cache is never worth an error.
	if data, err := json.Marshal(baseline{base, seal(starter, base)}); err == nil && os.MkdirAll(c.cacheDir(), 0o700) == nil {
		_ = os.WriteFile(file, data, 0o600)
	}
	return base, nil
}

//go:build unix

package lp_test

import (
	"strconv"
	"syscall"
	"testing"
	"time"

	"kreski/lp"
	"kreski/model"
)

// workOf runs a prover on one thread, and returns its CPU seconds and its iterations.
func workOf(b *testing.B, prove func() (*lp.StripProof, error)) [2]float64 {
	b.Helper()
	used := func() time.Duration {
		var usage syscall.Rusage
		noError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	proof, err := prove()
	noError(b, err)
	noError(b, proof.Close())
	return [2]float64{(used() - before).Seconds(), float64(proof.Iterations())}
}

// BenchmarkShards compares 16 shards for budget 36 with their mean, and with one run.
func BenchmarkShards(b *testing.B) {
	const count = 16
	claim := model.BudgetClaim(model.Touching5, 36)
	for _, target := range []int{400, 360} {
		b.Run(strconv.Itoa(target), func(b *testing.B) {
			opts := lp.StripOptions{Target: &target, Threads: 1}
			for b.Loop() {
				single := workOf(b, func() (*lp.StripProof, error) { return lp.ProveStrips(b.Context(), claim, opts) })
				var slowest, total [2]float64
				for index := 1; index <= count; index++ {
					for unit, work := range workOf(b, func() (*lp.StripProof, error) { return lp.ProveShard(b.Context(), claim, index, count, opts) }) {
						slowest[unit], total[unit] = max(slowest[unit], work), total[unit]+work
					}
				}
				for unit, name := range []string{"cpu", "iterations"} {
					b.ReportMetric(single[unit], name+"-one-run")
					b.ReportMetric(slowest[unit]*count/total[unit], name+"-slowest/mean")
					b.ReportMetric(total[unit]/single[unit], name+"-all/one-run")
				}
			}
		})
	}
}

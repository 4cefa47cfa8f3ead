package main

const probeVariable = "BENCH_PROBE"

func probe(string)              {}
func builtIn(_, _ string) []job { return nil }

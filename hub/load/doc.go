// Package load holds the load benchmarks. Each runs the hub as a process of its own, with clients on loopback, and reads
// its memory and processor time from Linux's /proc. docs/benchmarks.md has the figures.
package load

package scan

import (
	"fmt"
	"sync/atomic"
	"testing"
)

func TestTasksMayAddMoreTasksThanThePoolQueues(t *testing.T) {
	p := newPool()
	defer p.stop()
	var done atomic.Int64
	const parents = 2 * maxQueued
	for range parents {
		p.run(func() {
			for range 3 {
				p.run(func() { done.Add(1) })
			}
		})
	}
	p.wait()
	if done.Load() != 3*parents {
		t.Errorf("%d of %d tasks ran", done.Load(), 3*parents)
	}
}

// While the pool is busy, a file is opened through its folder instead of by its path.
func TestABusyWalkReadsEachFileFromItsOwnFolder(t *testing.T) {
	files := map[string]string{}
	for i := range 200 {
		files[fmt.Sprintf("f%d/app%d.ini", i/5, i%5)] = url(fmt.Sprint("h", i))
	}
	found := map[string]string{}
	for _, f := range scanned(t, project(t, files)).Projects[0].Findings {
		found[f.Source] = "url = https://" + f.Name.Value + "\n"
	}
	for file, content := range files {
		same(t, found[file], content)
	}
}

package apply

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	staleLock = 10 * time.Second // Claude Code's own figure
	lockWait  = 15 * time.Second
)

// lockSettings takes the lock that Claude Code takes: a folder beside the
// unresolved path. Claude Code waits half a second for it, so hold it briefly.
func lockSettings(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	lock := path + ".lock"
	for start := time.Now(); time.Since(start) < lockWait; time.Sleep(10 * time.Millisecond) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		err := retryWhileInUse(func() error { return os.Mkdir(lock, 0o700) })
		if err == nil {
			return func() { _ = os.Remove(lock) }, nil
		}
		if !errors.Is(err, fs.ErrExist) {
			if !writable(filepath.Dir(lock)) {
				return func() {}, nil // a link in a read-only folder, where nobody can lock
			}
			return nil, fmt.Errorf("not saved: %w", err)
		}
		if info, err := os.Lstat(lock); err == nil && time.Since(info.ModTime()).Abs() > staleLock {
			_ = os.Remove(lock)
		}
		if waiting != nil && time.Since(start) > time.Second {
			waiting()
			waiting = nil
		}
	}
	return nil, fmt.Errorf("not saved: another program holds %s", lock)
}

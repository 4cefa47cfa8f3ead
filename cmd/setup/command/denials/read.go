package denials

import (
	"context"
	"sync/atomic"

	"automode-setup/cmd/setup/output"
	"automode-setup/scan"
)

func (o Options) read(ctx context.Context) (scan.Result, error) {
	return output.WithProgress(ctx, o.Env.Out, func(done *atomic.Int64) (scan.Result, error) {
		options := o.Env.ScanOptions(o.Dirs, o.Since, done)
		if o.Everywhere {
			return scan.Blocked(ctx, options)
		}
		return scan.Run(ctx, options)
	})
}

package remind

import (
	"context"
	"sync/atomic"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft"
	"automode-setup/scan"
)

// news returns the values that the wizard would save in a project.
func news(ctx context.Context, env *cli.Env, file *apply.File, root string) (values []string, err error) {
	var since cli.Period
	_ = since.Set(cli.DefaultSince)
	found, err := scan.Run(ctx, env.ScanOptions([]string{root}, since, new(atomic.Int64)))
	if err != nil {
		return nil, err
	}
	input := draft.Input{Memory: file.Memory, Entries: file.Doc.Rules(apply.Environment),
		Others: apply.Texts(apply.Merged(env.Paths.ManagedScopes(file.Path), apply.Environment.Path()))}
	for _, f := range draft.NewSurvey(found.Projects, found.Personal).Build(input).With(draft.Proven) {
		if f.Slot.Trusts() {
			values = append(values, f.Value)
		}
	}
	return values, nil
}

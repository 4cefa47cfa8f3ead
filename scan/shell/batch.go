package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// boundary stands between the commands of a batch. If it is parsed as a
// statement of its own, the command before it ended where it should.
const boundary = "\n:\n"

// ReadAll gives what Read would for each command, line numbers aside. The parser sets aside
// several kilobytes for every script, so it is quicker to hand it one.
func ReadAll(commands []string, each func(i int, result Result)) {
	for done := 0; done < len(commands); {
		done += readBatch(commands[done:], func(i int, result Result) { each(done+i, result) })
		if done < len(commands) { // it is broken, or runs on into the next
			each(done, Read(commands[done]))
			done++
		}
	}
}

// readBatch returns how many commands it read before one spoilt the batch.
func readBatch(commands []string, each func(i int, result Result)) (done int) {
	script := strings.Join(commands, boundary) + boundary
	if tooDeep(script) {
		return 0
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	r := newReader(commands[0])
	end, spoilt := len(commands[0])+1, false
	for statement, err := range parser.StmtsSeq(strings.NewReader(script)) {
		switch {
		case spoilt || done == len(commands):
		case err != nil || int(statement.Pos().Offset()) != end && int(statement.End().Offset()) > end:
			spoilt = true
		case int(statement.Pos().Offset()) < end:
			syntax.Walk(statement, r.visit)
		default:
			each(done, r.Result)
			if done++; done < len(commands) {
				r = newReader(commands[done])
				end += len(commands[done]) + len(boundary)
			}
		}
	}
	return done
}

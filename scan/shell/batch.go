package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// boundary stands between the commands of a batch. If it is parsed as a
// statement of its own, the command before it ended where it should.
const boundary = "\n:\n"

// ReadAll gives what Read would for each command, line numbers aside, in any
// order. A result is only valid during the call.
func ReadAll(commands []string, each func(i int, result Result)) {
	r := reader{room: make([]string, 64)}
	var hard []string
	var places []int
	for i, command := range commands {
		last := r
		r = newReader(command)
		r.Programs, r.Findings, r.room = last.Programs[:0], last.Findings[:0], last.room
		if r.plain(command) {
			each(i, r.Result)
		} else {
			hard, places = append(hard, command), append(places, i)
		}
	}
	// The parser sets aside several kilobytes for every script, so it is quicker to hand it several as one.
	for done := 0; done < len(hard); {
		batch := hard[done:min(done+batchSize, len(hard))]
		read := readBatch(batch, func(i int, result Result) { each(places[done+i], result) })
		if done += read; read < len(batch) { // the next is broken, or runs on into the one after
			each(places[done], Read(hard[done]))
			done++
		}
	}
}

const batchSize = 32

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

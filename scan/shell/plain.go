package shell

import (
	"strings"
	"unicode/utf8"

	"automode-setup/scan/text"
)

// maxPlain bounds the cost of joining a word from many quoted parts.
const maxPlain = 4096

// plain reads a script of simple commands without building a syntax tree,
// which would cost more than all the rest of reading transcripts. It knows
// words, quotes, $NAME, redirections and the operators between commands. At
// anything else it returns false, and the caller starts again with the parser.
func (r *reader) plain(script string) bool {
	if len(script) > maxPlain || !utf8.ValidString(script) || strings.Contains(script, "\r") || strings.Contains(script, "\x00") {
		return false
	}
	args, unfinished, heredoc := r.room[:0], false, ""
	for s := script; ; {
		for s != "" && (s[0] == ' ' || s[0] == '\t') {
			s = s[1:]
		}
		if strings.HasPrefix(s, "#") && !strings.Contains(s, "\\\n") {
			comment, _, _ := strings.Cut(s, "\n")
			s = s[len(comment):]
		}
		operator, redirection := "\n", ""
		if s != "" {
			operator, redirection = prefixOf(s, operators), prefixOf(s, redirections)
		}
		switch {
		case operator != "":
			if len(args) > 0 {
				r.command(args)
				args, unfinished = args[:0], operator != "\n" && operator != ";"
			} else if operator != "\n" {
				return false
			}
			if s == "" {
				return !unfinished && heredoc == ""
			}
			if s = s[len(operator):]; operator == "\n" && heredoc != "" {
				var closed bool
				for !closed && s != "" {
					var line string
					line, s, _ = strings.Cut(s, "\n")
					closed = line == heredoc
				}
				if heredoc = ""; !closed {
					return false
				}
			}
		default:
			word, rest, ok := r.plainWord(strings.TrimLeft(s[len(strings.TrimSuffix(redirection, "'")):], " "))
			switch s = rest; {
			case !ok, len(args) == 0 && (redirection != "" || keywords[word] || strings.ContainsAny(word, "=[")):
				return false
			case redirection == "":
				args = append(args, word)
			case redirection == "<<'":
				if heredoc != "" || word == "" || strings.ContainsAny(word, "$\\\n") {
					return false
				}
				heredoc = word
			}
		}
	}
}

var (
	operators    = []string{"\n", ";", "&&", "||", "|"}
	redirections = []string{"<<'", "2>&", ">&", "2>", ">>", ">", "<"}
)

var keywords = text.Set(`if then elif else fi for select while until do done case esac function time coproc ! { } ]]
	let declare local export readonly typeset nameref`)

func prefixOf(s string, prefixes []string) string {
	if !special[s[0]] && s[0] != '2' {
		return ""
	}
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return prefix
		}
	}
	return ""
}

// plainWord gives what expand would for the word that s starts with.
func (r *reader) plainWord(s string) (word, rest string, ok bool) {
	if s == "" || s[0] == '#' || strings.IndexByte(wordEnds, s[0]) >= 0 {
		return "", "", false
	}
	quoted, start := false, 0 // in double quotes, and where the text starts that is not yet in word
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case !special[c]:
		case c == '\\' && i+1 < len(s) && s[i+1] != '\n':
			i++
		case c == '"':
			word, start, quoted = word+s[start:i], i+1, !quoted
		case c == '$' && r.variables == nil && i+1 < len(s) && isLetter(s[i+1]):
			word += s[start : i+1]
			for i+1 < len(s) && (isLetter(s[i+1]) || s[i+1] >= '0' && s[i+1] <= '9') {
				i++
			}
			start = i + 1
		case c == '$' || c == '`' || c == '\\':
			return "", "", false
		case quoted:
		case c == '\'':
			length := strings.IndexByte(s[i+1:], '\'')
			if length < 0 {
				return "", "", false
			}
			word, i = word+s[start:i]+s[i+1:i+1+length], i+1+length
			start = i + 1
		case strings.IndexByte(wordEnds, c) >= 0:
			return word + s[start:i], s[i:], true
		default:
			return "", "", false
		}
	}
	return word + s[start:], "", !quoted
}

const wordEnds = " \t\n;|&"

var special = text.Bytes(wordEnds + "\\\"'$`()<>")

func isLetter(c byte) bool { return c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' }

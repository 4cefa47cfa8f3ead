package recognise

import (
	"iter"
	"slices"
	"strings"

	"automode-setup/scan/parse"
	"automode-setup/scan/text"
)

// hcl reads Terraform and its relatives. Their parser is slow, so it only gets the items that may matter.
func hcl(f *file) {
	code, comments := parse.CutBlockComments(f.content)
	for _, c := range comments {
		f.comment(c)
	}
	lines, wanted := f.skimHCL(code)
	if f.lineComments(1, code); !wanted {
		return
	}
	short, numbers := f.shortenHCL(lines)
	root, err := parse.HCL(short)
	root.Walk(func(n *parse.Node) bool {
		n.Line = numbers[min(n.Line, len(numbers))-1]
		return true
	})
	f.Fault = err
	f.tree(root)
}

// hclLine is a line that is not empty or a comment. It starts an item, an
// attribute or a block, that goes on until its brackets or its here document close.
type hclLine struct {
	text, key string
	sets      string // the variable: its key, or the label of the block whose default it is
	number    int
	end       int  // the index after the item's last line; 0 if it is no whole item
	wanted    bool // it may hold something of interest
}

// skimHCL takes the markers from the code, and cuts it into lines.
func (f *file) skimHCL(code string) (lines []hclLine, wanted bool) {
	f.hclLines = slices.Grow(f.hclLines[:0], strings.Count(code, "\n")+1)
	lines = f.hclLines
	var open []int // for each open bracket, the line that it is on
	terminator, opener, number := "", 0, 0
	for text := range strings.SplitSeq(code, "\n") {
		if number++; terminator == "" {
			if text, _ = parse.CutComment(text); text == "" {
				continue
			}
		}
		l := hclLine{text: text, number: number}
		l.key, l.wanted = f.skimLine(number, text)
		// References, such as aws_vpc.main.id, look like hosts, but only strings are read.
		l.wanted = l.wanted || (terminator != "" || strings.Contains(text, `"`)) && holdsName(text)
		if l.sets = l.key; l.key == "default" && len(open) > 0 {
			l.sets = strings.Trim(strings.TrimPrefix(lines[open[len(open)-1]].key, "variable "), `"`)
		}
		here := len(lines)
		lines, wanted = append(lines, l), wanted || l.wanted
		if terminator != "" {
			if strings.TrimSpace(text) == terminator {
				terminator, lines[opener].end = "", here+1
			}
			continue
		}
		var first int
		open, first = followBrackets(text, here, open)
		if _, rest, ok := strings.Cut(text, "<<"); ok && isIdentifier(strings.TrimPrefix(rest, "-")) {
			terminator, opener = strings.TrimPrefix(rest, "-"), here
		} else if len(open) == 0 || open[len(open)-1] < first {
			lines[first].end = here + 1
		}
	}
	return lines, wanted
}

// followBrackets adds the brackets that line number here opens, and takes away those that it
// closes. first is the earliest line that one of the closed ones is on, or else here.
func followBrackets(line string, here int, open []int) (stillOpen []int, first int) {
	first, inString := here, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case !hclMarks[c]:
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[' || c == '(':
			open = append(open, here)
		case len(open) > 0:
			first, open = min(first, open[len(open)-1]), open[:len(open)-1]
		}
	}
	return open, first
}

var hclMarks = text.Bytes(`\"{}[]()`)

// shortenHCL leaves out the items that are not wanted, hold none that is, and say nothing about
// those beside them. It returns the number that each line has in the file.
func (f *file) shortenHCL(lines []hclLine) (short string, numbers []int) {
	used := followVariables(lines)
	wantedBefore := make([]int, len(lines)+1)
	for i, l := range lines {
		if wantedBefore[i+1] = wantedBefore[i]; l.wanted || used[l.sets] {
			wantedBefore[i+1]++
		}
	}
	var out strings.Builder
	wholeUntil := 0
	for i := 0; i < len(lines); i++ {
		switch l := lines[i]; {
		case i < wholeUntil || l.end == 0 || !l.startsItem():
		case l.wanted || used[l.sets] || traitsOf(l.key)&(contextKey|blandKey) != 0 || strings.Contains(l.text, "<<") && wantedBefore[l.end] > wantedBefore[i]:
			wholeUntil = l.end
		case wantedBefore[l.end] == wantedBefore[i]:
			i = l.end - 1
			continue
		}
		out.WriteString(lines[i].text)
		out.WriteByte('\n')
		numbers = append(numbers, lines[i].number)
	}
	return out.String(), numbers
}

// followVariables marks as wanted each line that uses a variable which a wanted line sets.
// It returns the variables that the wanted lines use.
func followVariables(lines []hclLine) (used map[string]bool) {
	wanted, used := map[string]bool{}, map[string]bool{}
	for _, l := range lines {
		if l.wanted {
			wanted[l.sets] = true
		}
	}
	for i, l := range lines {
		for variable := range variablesIn(l.text) {
			lines[i].wanted = lines[i].wanted || wanted[variable]
		}
		if lines[i].wanted {
			for variable := range variablesIn(l.text) {
				used[variable] = true
			}
		}
	}
	return used
}

func variablesIn(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := strings.IndexByte(line, '$'); at >= 0; at = strings.IndexByte(line, '$') {
			if variable, _ := reference(line[at:min(at+maxReference, len(line))]); isIdentifier(variable) && !yield(variable) {
				return
			}
			line = line[at+1:]
		}
	}
}

// startsItem is false for a line of an expression, such as "a == b ?" and "k => {".
func (l hclLine) startsItem() bool {
	_, cut, value := cutKey(l.text)
	word, labels, _ := strings.Cut(l.key, " ")
	assigns := cut == '=' && value != "" && value[0] != '=' && value[0] != '>'
	return isIdentifier(word) && (assigns && labels == "" || cut == '{' && (labels == "" || labels[0] == '"'))
}

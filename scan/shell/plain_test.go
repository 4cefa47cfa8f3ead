package shell

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// watched gives every command with all its arguments, as read or plain reads them.
func watched(script string, plain bool) (commands string, ok bool) {
	r := newReader(script)
	r.watch = func(program string, args []string) { commands += fmt.Sprintf("%s %q\n", program, args) }
	if plain {
		ok = r.plain(script)
	} else {
		_, ok = r.parse(script)
	}
	return commands, ok
}

func agreesWithParser(script string) error {
	got, taken := watched(script, true)
	if want, _ := watched(script, false); taken && got != want {
		return fmt.Errorf("%q gives\n%s\nand with the parser\n%s", script, got, want)
	}
	return nil
}

func TestEverydayCommandsArePlain(t *testing.T) {
	for _, script := range []string{"go test ./... 2>&1 | tail -5", `grep -rn "a\|b" --include='*.go' . > out`,
		`git add -A && git commit -m "It's done (#1)"`, `curl -H "Authorization: Bearer $TOKEN" x; ls`, "python3 - <<'EOF'\nssh $(x)\nEOF\nls"} {
		if _, taken := watched(script, true); !taken || agreesWithParser(script) != nil {
			t.Errorf("%q: taken %v, %v", script, taken, agreesWithParser(script))
		}
	}
}

func TestPlainAgreesWithTheParser(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	pieces := append(strings.Fields(`a b 2 E ' " 'E' "x" <<'E' $A $ ${A} A=1 env \ ; && || | & > >> 2> 2>&1 < ( ) # [ ] { } * ! é time export fi`+" `"),
		" ", " ", " ", " ", " a ", "\n", "\t", "\r", "\nE\n")
	rapid.Check(t, func(t *rapid.T) {
		for range 100 {
			script := "a" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 9).Draw(t, "pieces"), "")
			if err := agreesWithParser(script); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzPlain(f *testing.F) {
	f.Add("env A=1 a \"$A\\\"\" 'b' 2>&1 <<'E' | c && d\nx\nE\ne $A; f")
	f.Fuzz(func(t *testing.T, script string) {
		if err := agreesWithParser(script); err != nil {
			t.Fatal(err)
		}
	})
}

package text

import "slices"

// The word lists that the whole program shares. Words are in lower case, with a plain apostrophe.
var (
	// Negations deny what follows them, which need not be a prohibition: "does not load".
	Negations = Set(`not no none nothing nobody neither nor cannot can't don't dont doesn't isn't aren't mustn't shouldn't won't
		nicht kein keine niet geen pas ikke inte ei não`)

	// Prohibitions forbid or disown what they are said of.
	Prohibitions = Set(`never avoid forbid forbids forbidden prohibit prohibits prohibited banned disallowed off-limits
		untrusted untrustworthy distrust unapproved malicious compromised third-party
		nie niemals verboten nooit verboden jamais interdit interdite nunca prohibido proibido vietato aldri aldrig älä
		nigdy никогда нельзя запрещено`)

	// CredentialWords announce a credential, in a key as in a sentence.
	CredentialWords = Set(`password passwords passwd pass pwd pw passphrase secret secrets token tokens key apikey bearer
		auth authorization credential credentials`)
)

// AnyIn reports whether one of the words is in the set.
func AnyIn(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

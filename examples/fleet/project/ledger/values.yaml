image: ghcr.io/acme/ledger
ledger_url: https://ledger.acme.com

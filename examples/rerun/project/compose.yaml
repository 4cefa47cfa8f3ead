services:
  payments:
    environment:
      LEDGER_URL: https://ledger.acme.com

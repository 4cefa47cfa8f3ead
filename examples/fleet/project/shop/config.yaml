api_url: https://shop.acme.com
ledger_url: https://ledger.acme.com
upload_url: https://drop.acme.com

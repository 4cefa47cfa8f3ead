image:
  repository: ghcr.io/acme/payments
ingress:
  host: api.acme.com
env:
  STRIPE_URL: https://api.stripe.com
  RECEIPTS: s3://acme-receipts

api_url: https://api.initech.net
callback_url: https://initech.acme.com

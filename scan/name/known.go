package name

import (
	"strings"

	"automode-setup/scan/text"
)

// localZones name this machine, its containers or its cluster.
var localZones = text.Set(`localhost localdomain metadata instance-data docker.internal containers.internal google.internal
	ec2.internal compute.internal minikube.internal cluster.local svc in-addr.arpa ip6.arpa lvh.me localtest.me localstack.cloud`)

// publicZones are services that anyone may use, by registrable domain. They
// are never drafted. The zones in providers need no line here.
var publicZones = text.Set(`
	nip.io sslip.io xip.io ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev
	trycloudflare.com loca.lt serveo.net webhook.site requestbin.com pipedream.net httpbin.org postman-echo.com
	pastebin.com paste.ee dpaste.org hastebin.com transfer.sh 0x0.st file.io termbin.com ifconfig.me ipify.org icanhazip.com
	bit.ly tinyurl.com t.co goo.gl aka.ms git.io t.me forms.gle

	npmjs.org npmjs.com yarnpkg.com npmmirror.com cnpmjs.org pnpm.io jsr.io bun.sh deno.land nodesource.com
	unpkg.com jsdelivr.net esm.sh cdnjs.com bootstrapcdn.com jquery.com
	pypi.org pythonhosted.org pypa.io piwheels.org astral.sh python-poetry.org
	anaconda.org anaconda.com conda.io conda-forge.org prefix.dev cpan.org
	golang.org go.dev godoc.org gopkg.in goproxy.io goproxy.cn crates.io rustup.rs docs.rs
	rubygems.org ruby-china.com packagist.org getcomposer.org wpackagist.org
	maven.org sonatype.org jitpack.io bintray.com spring.io jboss.org clojars.org
	scala-sbt.org mvnrepository.com java.net java.com kotlinlang.org nuget.org powershellgallery.com chocolatey.org
	hex.pm pub.dev cocoapods.org brew.sh snapcraft.io
	launchpad.net sourceforge.net sourceforge.io sf.net
	aliyun.com huaweicloud.com taobao.org douban.com daocloud.io rsproxy.cn
	papermc.io spigotmc.org fabricmc.net minecraftforge.net neoforged.net codemc.io scijava.org buf.build dhi.io
	k8s.io x-k8s.io kubernetes.io helm.sh artifacthub.io bitnami.com jetstack.io cert-manager.io istio.io prometheus.io
	opentelemetry.io argoproj.io fluxcd.io cncf.io nvcr.io cgr.dev lscr.io
	mysql.com sqlite.org nginx.org

	githubusercontent.com githubassets.com githubapp.com githubcopilot.com github.blog googlesource.com
	gstatic.com googleusercontent.com googletagmanager.com google-analytics.com gserviceaccount.com android.com
	microsoftonline.com onmicrosoft.com office.com office365.com live.com bing.com amazon.com amazontrust.com
	azure.cn azure.us microsoftonline.us api.aws
	doubleclick.net googleadservices.com googlesyndication.com dns.google cloudflare-dns.com
	claude.ai claude.com chatgpt.com
	youtube.com youtu.be twitter.com x.com facebook.com facebook.net instagram.com linkedin.com reddit.com medium.com
	discord.com discord.gg discordapp.com telegram.org gitter.im zoom.us dropbox.com notion.so trello.com figma.com imgur.com
	gravatar.com vimeo.com stackoverflow.com stackexchange.com serverfault.com superuser.com wikipedia.org archive.org
	arxiv.org doi.org readthedocs.io readthedocs.org
	shields.io badgen.net codecov.io coveralls.io sonarcloud.io codeclimate.com codacy.com goreportcard.com
	travis-ci.org travis-ci.com appveyor.com renovatebot.com pre-commit.com opencollective.com patreon.com
	w3.org ietf.org rfc-editor.org iana.org whatwg.org unicode.org schema.org json-schema.org schemastore.org xmlsoap.org
	opensource.org creativecommons.org spdx.org semver.org keepachangelog.com conventionalcommits.org editorconfig.org
	contributor-covenant.org git-scm.com yaml.org owasp.org mitre.org swagger.io openapis.org
`)

// vendorZones belong to companies whose products many projects call. Their own
// staff may vouch for them; a project's use of one suggests nothing.
var vendorZones = text.Set(`
	stripe.com paypal.com braintreegateway.com adyen.com squareup.com plaid.com klarna.com gocardless.com recurly.com
	chargebee.com zuora.com shopify.com twilio.com sendgrid.com sendgrid.net mailgun.org mailgun.net mailchimp.com
	mandrillapp.com postmarkapp.com mailtrap.io resend.com braze.com braze.eu hubspot.com hubapi.com intercom.io docusign.net
	datadoghq.com datadoghq.eu newrelic.com nr-data.net dynatrace.com honeycomb.io honeybadger.io bugsnag.com rollbar.com
	splunk.com sumologic.com logz.io opsgenie.com statuspage.io grafana.com elastic.co segment.com segment.io amplitude.com
	mixpanel.com posthog.com hotjar.com launchdarkly.com optimizely.com algolia.net algolia.com contentful.com sanity.io
	cloudinary.com mapbox.com openstreetmap.org pusher.com browserstack.com saucelabs.com fastly.com fastly.net akamai.com
	hashicorp.com redhat.com redhat.io oracle.com ibm.com sap.com adobe.com nvidia.com intel.com vmware.com jetbrains.com
	jetbrains.space atlassian.com mongodb.com mongodb.org confluent.io databricks.com cloudera.com redis.io mozilla.org
	jenkins.io jenkins-ci.org pulumi.com heroku.com vercel.com netlify.com fly.io expo.dev tailscale.com jfrog.com
	fontawesome.com contribsys.com greensock.com telerik.com devexpress.com laravel.com magento.com tiptap.dev vaadin.com
	suse.com balena-cloud.com akka.io lightbend.com jaspersoft.com shibboleth.net bryntum.com syncfusion.com infragistics.com
	spatie.be fluxui.dev advancedcustomfields.com deliciousbrains.com yoast.com avohq.io graphql.pro bit.dev bit.cloud
`)

// mixedZones belong to organisations that serve the public from some hosts and
// work on others. They are vendors, but for the hosts that publicWords mark.
var (
	mixedZones = text.Set(`microsoft.com apple.com cloudflare.com anthropic.com openai.com tencent.com apache.org eclipse.org fedoraproject.org opensuse.org
		freebsd.org archlinux.org llvm.org rust-lang.org nixos.org tsinghua.edu.cn ustc.edu.cn sonatype.com snyk.io
		ubuntu.com centos.org alpinelinux.org kernel.org haskell.org postgresql.org python.org nodejs.org debian.org letsencrypt.org
		ruby-lang.org rubyonrails.org php.net drupal.org gradle.org gnu.org pytorch.org r-project.org bioconductor.org osgeo.org
		sigstore.dev opentofu.org openjdk.org`)
	publicWords = text.Set(`www docs doc learn go developer developers support blog wiki schemas lists bugs issues forms login api
		repo repository central maven mcr registry packages pypi npm mirror mirrors download downloads dl dlcdn archive apt static
		cdn cdnjs cache channels aur copr paste pastebin people security ports keyserver ftp yum vault hackage releases images
		deb snapshot upload plugins services cran cloud pecl pear get acme rekor fulcio discuss forum`)
)

// servesThePublic reports whether anyone may fetch from a host or post to it.
func servesThePublic(host, zone string) bool {
	return WithinAny(host, publicZones) || mixedZones[zone] && text.HasWord(strings.TrimSuffix(host, zone), publicWords)
}

// Registries from which AWS serves its own images.
var awsOwnAccounts = text.Set("602401143452 763104351884 840364872350 906394416424 013241004608 900889452093 683313688378")

// Vendor reports whether the name belongs to a well-known supplier.
func (n Name) Vendor() bool {
	return vendorZones[n.Owner] || mixedZones[n.Owner] || n.Kind == Tenant && awsOwnAccounts[n.Label()]
}

// privateSuffixes end names that only resolve inside a network. "local" is not
// among them: it is mostly a developer's own machine, or a file name.
var privateSuffixes = text.Set("internal corp lan intra intranet private consul")

// Private reports whether the name can only be reached from inside a network.
func (n Name) Private() bool {
	return n.Kind == InZone && (privateSuffixes[topLevel(n.Owner)] || Within(n.Owner, "home.arpa"))
}

// Local reports whether the name is this machine, or may be a container beside it.
func (n Name) Local() bool {
	return n.Kind == Dotless || n.Kind == Public && (isNumeric(n.Value) || WithinAny(n.Value, localZones))
}

func topLevel(host string) string { return host[strings.LastIndexByte(host, '.')+1:] }

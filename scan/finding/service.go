package finding

import "automode-setup/scan/text"

// services are products that organisations host for themselves, by the word
// that gives them away.
var services = map[string]string{
	"airflow": "Airflow", "alertmanager": "Alertmanager", "argo": "Argo CD", "argocd": "Argo CD",
	"artifactory": "Artifactory", "backstage": "Backstage", "bamboo": "Bamboo", "bitbucket": "Bitbucket",
	"concourse": "Concourse", "confluence": "Confluence", "consul": "Consul", "elasticsearch": "Elasticsearch",
	"gerrit": "Gerrit", "gitea": "Gitea", "gitlab": "GitLab", "grafana": "Grafana", "harbor": "Harbor",
	"jaeger": "Jaeger", "jenkins": "Jenkins", "jira": "Jira", "kafka": "Kafka", "keycloak": "Keycloak",
	"kibana": "Kibana", "loki": "Loki", "mattermost": "Mattermost", "metabase": "Metabase", "minio": "MinIO",
	"mlflow": "MLflow", "nexus": "Nexus", "nomad": "Nomad", "opensearch": "OpenSearch", "prometheus": "Prometheus",
	"rabbitmq": "RabbitMQ", "rancher": "Rancher", "sentry": "Sentry", "sonar": "SonarQube", "sonarqube": "SonarQube",
	"spinnaker": "Spinnaker", "splunk": "Splunk", "teamcity": "TeamCity", "unleash": "Unleash", "vault": "Vault",
}

// ServiceIn names the product that a key, host or phrase speaks of, or "".
// The last one named wins, as it stands nearest to the address.
func ServiceIn(s string) string { return serviceIn(s) }

var serviceIn = text.Memo(func(s string) (service string) {
	for word := range text.Words(s) {
		if product := services[word]; product != "" {
			service = product
		}
	}
	return service
})

# Save as .gitlab-ci.yml in the students' template repository, and set the CI/CD
# variable NIMGRADE_URL to where the course keeps the Linux archive.
nimgrade:
  image: maven:3-eclipse-temurin-17
  script: |
    tools=$(mktemp -d)
    curl --fail --silent --show-error --location "$NIMGRADE_URL" | tar -xz -C "$tools"
    "$tools/nimgrade" check --lab stones --min-score 80 --report junit=nimgrade.xml
  artifacts:
    when: always
    reports:
      junit: nimgrade.xml

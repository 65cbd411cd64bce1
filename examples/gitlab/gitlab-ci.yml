# CI/CD variables:
#   BENCHDB_REPOSITORY  the URL of a repository that holds benchdb
#   BENCHDB_PUSH_TOKEN  a project access token with write_repository; protect it, so that only the default branch gets it
benchmarks:
  image: debian:13
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - apt-get update && apt-get install --yes git
    - git clone --depth 1 "$BENCHDB_REPOSITORY" /opt/benchdb
    - |
      if [ -n "$CI_MERGE_REQUEST_IID" ]; then
        /opt/benchdb/action/gate "$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
      else
        git remote set-url --push origin "https://oauth2:$BENCHDB_PUSH_TOKEN@$CI_SERVER_FQDN/$CI_PROJECT_PATH.git"
        /opt/benchdb/action/record
      fi
  allow_failure:
    exit_codes: 5 # too little history yet
  artifacts:
    when: always
    expose_as: Benchmarks
    paths: [benchdb-results/]

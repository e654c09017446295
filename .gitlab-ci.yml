# Publishes the site and the manual on GitLab Pages; docs/teachers/hosting.md has the steps.
publish-site:
  image: python:3.11-bookworm # The Python of the pinned versions.
  script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends npm
    - python dev.py site public
    - python dev.py docs public/manual
    # GitLab Pages does not compress, but sends FILE.gz where there is one.
    - find public -type f -regex '.*\.\(html\|css\|m?js\|json\|svg\|wasm\)' -exec gzip --keep --force {} +
  pages: true # Needs GitLab 17.6.
  artifacts:
    paths: [public] # Implied only from GitLab 17.10.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

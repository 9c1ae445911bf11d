extends: [recommended-strict]
rules:
  info-license: off
  info-license-url: off
  info-license-strict: off

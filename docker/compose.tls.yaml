# Adds TLS to compose.yaml. User 2048 must be able to read both files.
# A folder is mounted, and not the files, so that the server sees a renewed certificate.
services:
  tilerace:
    environment:
      TILERACE_TLS_CERT: /tls/fullchain.pem
      TILERACE_TLS_KEY: /tls/privkey.pem
    volumes:
      - ${TLS_FOLDER:-/etc/tilerace/tls}:/tls:ro

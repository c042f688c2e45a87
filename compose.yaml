# `docker compose up` serves scenes/ and prints the link. Save a scene, and the page follows.
services:
  tendril:
    build:
      context: .
      dockerfile: docker/Dockerfile
    image: tendril
    command: [serve, scenes]
    ports:
      - "8080:8080"
    volumes:
      - ./scenes:/project/scenes
      - state:/state # the token and unsaved edits
    environment:
      TENDRIL_TOKEN: ${TENDRIL_TOKEN:-} # empty: made up, and kept
    # So that what the page saves is yours: TENDRIL_USER="$(id -u):$(id -g)" docker compose up
    user: ${TENDRIL_USER:-0:0}
    read_only: true
volumes:
  state:

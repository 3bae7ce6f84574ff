openapi: 3.1.0
info:
  title: Kindling
  version: '1'
  summary: A self-hostable backend for swipe dating apps.
  description: |
    JSON in UTF-8. Ids are opaque strings. Times are RFC 3339 in UTC. Errors are RFC 9457 problem documents with a
    stable `code`. A request body with an unknown field is refused. The WebSocket at `/v1/ws` exchanges the frames
    `ClientFrame` and `ServerFrame`.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security:
  - accessToken: []

paths:
  /health/live:
    get:
      tags: [Operations]
      summary: Whether the process answers
      security: []
      responses:
        '200': {$ref: '#/components/responses/Health'}
        default: {$ref: '#/components/responses/Problem'}
  /health/ready:
    get:
      tags: [Operations]
      summary: Whether the server should get traffic
      description: 503 while PostgreSQL is out of reach and while it stops. The status is `degraded` while a cluster lacks another store.
      security: []
      responses:
        '200': {$ref: '#/components/responses/Health'}
        default: {$ref: '#/components/responses/Problem'}
  /metrics:
    get:
      tags: [Operations]
      summary: Prometheus metrics
      security: [{metricsToken: []}, {adminKey: []}]
      responses:
        '200':
          description: The Prometheus text format.
          content: {text/plain: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /openapi.yaml:
    get:
      tags: [Operations]
      summary: This document
      security: []
      responses:
        '200':
          description: OpenAPI 3.1.
          content: {application/yaml: {schema: {type: string}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/config:
    get:
      tags: [Operations]
      summary: What a client needs to know about this server
      security: []
      responses:
        '200':
          description: The settings that shape screens.
          content: {application/json: {schema: {$ref: '#/components/schemas/Config'}}}
        default: {$ref: '#/components/responses/Problem'}

  /v1/auth/code:
    post:
      tags: [Accounts]
      summary: Mail a sign-in code
      description: A code works once, for ten minutes and five tries, and replaces any earlier one.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email]
              additionalProperties: false
              properties:
                email: {$ref: '#/components/schemas/Email'}
      responses:
        '202': {description: The same answer whether or not the address has an account.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/auth/token:
    post:
      tags: [Accounts]
      summary: Trade a code or a refresh token for tokens
      description: |
        The first sign-in creates the account. Each refresh replaces the refresh token. Repeating a refresh within
        the grace period gives the same new refresh token; any later reuse ends the session.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - type: object
                  required: [email, code]
                  additionalProperties: false
                  properties:
                    email: {$ref: '#/components/schemas/Email'}
                    code: {type: string, examples: ['042917']}
                - type: object
                  required: [refreshToken]
                  additionalProperties: false
                  properties:
                    refreshToken: {type: string}
      responses:
        '200': {$ref: '#/components/responses/Tokens'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/auth/sign-out:
    post:
      tags: [Accounts]
      summary: End this session, or all of one's sessions
      description: Their tokens stop working and their sockets close.
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                everywhere: {type: boolean, default: false}
      responses:
        '204': {description: Signed out.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/account:
    get:
      tags: [Accounts]
      summary: One's own account
      responses:
        '200':
          description: The account.
          content:
            application/json:
              schema:
                type: object
                required: [userId, email]
                additionalProperties: false
                properties:
                  userId: {$ref: '#/components/schemas/Id'}
                  email: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/admin/users:
    post:
      tags: [Admin]
      summary: Provision a person, for operators with their own sign-in
      description: |
        With an `externalId` (or else an `email`) that already has an account, the profile is applied to that
        account, so the call is safe to retry.
      security: [{adminKey: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              allOf: [{$ref: '#/components/schemas/ProfileFields'}]
              required: [name, birthDate, gender, location, preferences]
              unevaluatedProperties: false
              properties:
                email: {$ref: '#/components/schemas/Email'}
                externalId: {type: string, minLength: 1, maxLength: 128}
      responses:
        '201': {$ref: '#/components/responses/Tokens'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/admin/users/{userId}/sessions:
    parameters: [{$ref: '#/components/parameters/UserId'}]
    post:
      tags: [Admin]
      summary: Sign a provisioned person in again
      security: [{adminKey: []}]
      responses:
        '201': {$ref: '#/components/responses/Tokens'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/me:
    get:
      tags: [Profile]
      summary: One's own profile, complete or not
      responses:
        '200': {$ref: '#/components/responses/OwnProfile'}
        default: {$ref: '#/components/responses/Problem'}
    patch:
      tags: [Profile]
      summary: Change any part of one's profile
      description: Fields left out, also inside `preferences`, keep their values. Under 18 is 400 `underage`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [{$ref: '#/components/schemas/ProfileFields'}]
              unevaluatedProperties: false
      responses:
        '200': {$ref: '#/components/responses/OwnProfile'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/me/location:
    put:
      tags: [Profile]
      summary: Move
      description: Only the centre of the surrounding cell, about 1.2 km wide, is kept.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Location'}}}
      responses:
        '204': {description: Moved.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/me/photos:
    post:
      tags: [Photos]
      summary: Add a photo at the end of one's list
      description: |
        JPEG, PNG, WebP, or HEIC where the server has libheif. 413 `too_large` above 25 MB or 110 megapixels,
        415 `unsupported_image`, 409 `too_many_photos` for a tenth. The format is read from the bytes, whatever
        the Content-Type; of a form, the first file is taken. Sending a file that the profile already has answers
        with that photo, so a retry adds nothing.
      requestBody:
        required: true
        content:
          image/*: {schema: {type: string, contentMediaType: application/octet-stream}}
          multipart/form-data:
            schema:
              type: object
              properties:
                file: {type: string, contentMediaType: application/octet-stream}
      responses:
        '201':
          description: The stored photo.
          content: {application/json: {schema: {$ref: '#/components/schemas/Photo'}}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/me/photos/order:
    put:
      tags: [Photos]
      summary: Reorder one's photos
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ids]
              additionalProperties: false
              properties:
                ids:
                  description: Every photo's id, once.
                  type: array
                  maxItems: 9
                  items: {$ref: '#/components/schemas/Id'}
      responses:
        '204': {description: Reordered.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/me/photos/{photoId}:
    parameters:
      - {name: photoId, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    delete:
      tags: [Photos]
      summary: Delete a photo
      responses:
        '204': {description: Deleted. Its links stop working.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/photos/{link}/{file}:
    parameters:
      - {name: link, in: path, required: true, schema: {type: string}}
      - {name: file, in: path, required: true, schema: {enum: [card.jpg, thumbnail.jpg]}}
    get:
      tags: [Photos]
      summary: Load a photo
      description: |
        Use a photo's `url` or `thumbnailUrl` as it is. 404 once the link has expired or the photo is deleted;
        fetching the card or profile again gives fresh links.
      security: []
      responses:
        '200':
          description: The image, which may be cached.
          content: {image/jpeg: {schema: {type: string, contentMediaType: image/jpeg}}}
        '304': {description: The copy named by `If-None-Match` is still good.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/deck:
    get:
      tags: [Deck]
      summary: The next people to swipe on
      description: |
        A fetch only peeks: a card stays until it is swiped. 409 `profile_incomplete` or `profile_paused` when the
        caller has no deck.
      parameters: [{$ref: '#/components/parameters/Limit'}]
      responses:
        '200':
          description: The top of the deck.
          content:
            application/json:
              schema:
                type: object
                required: [cards, exhausted]
                additionalProperties: false
                properties:
                  cards: {type: array, items: {$ref: '#/components/schemas/Card'}}
                  exhausted: {type: boolean, description: 'Nobody who fits is left, so `cards` is empty.'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/swipes/{userId}:
    parameters: [{$ref: '#/components/parameters/UserId'}]
    put:
      tags: [Swipes]
      summary: Like or pass
      description: |
        Safe to repeat. The opposite decision is 409 `already_decided`. A like stands for 90 days and a pass for 60.
        A blocked or unknown person answers as any other and never matches. 429 `like_cap` when the day's likes are
        spent; 409 `profile_incomplete` for a like from an unfinished profile.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [decision]
              additionalProperties: false
              properties:
                decision: {$ref: '#/components/schemas/Decision'}
      responses:
        '200':
          description: Recorded.
          content:
            application/json:
              schema:
                type: object
                required: [match]
                additionalProperties: false
                properties:
                  match: {$ref: '#/components/schemas/MatchOrNull'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/swipes:
    post:
      tags: [Swipes]
      summary: Send an offline queue of swipes
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [swipes]
              additionalProperties: false
              properties:
                swipes:
                  type: array
                  maxItems: 30
                  items:
                    type: object
                    required: [userId, decision]
                    additionalProperties: false
                    properties:
                      userId: {$ref: '#/components/schemas/Id'}
                      decision: {$ref: '#/components/schemas/Decision'}
      responses:
        '200':
          description: One result per swipe, in order.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                additionalProperties: false
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      required: [userId, status, match]
                      additionalProperties: false
                      properties:
                        userId: {$ref: '#/components/schemas/Id'}
                        status: {type: integer, description: The HTTP status that this swipe alone would get.}
                        match: {$ref: '#/components/schemas/MatchOrNull'}
                        code: {$ref: '#/components/schemas/Code'}
                        retryAfter: {type: integer, description: 'Seconds, with 429 and 503.'}
        default: {$ref: '#/components/responses/Problem'}

  /v1/matches:
    get:
      tags: [Matches]
      summary: One's matches, newest first
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [matches, next]
                additionalProperties: false
                properties:
                  matches: {type: array, items: {$ref: '#/components/schemas/Match'}}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/matches/{matchId}:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    get:
      tags: [Matches]
      summary: One match
      responses:
        '200':
          description: The match.
          content: {application/json: {schema: {$ref: '#/components/schemas/Match'}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Matches]
      summary: Unmatch, for good
      responses:
        '204': {description: Ended. Repeating the call gives the same answer.}
        default: {$ref: '#/components/responses/Problem'}
  /v1/matches/{matchId}/messages:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    post:
      tags: [Chat]
      summary: Send a message
      description: 409 `client_id_reused` if the `clientId` was sent with another text; 404 once the match has ended.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [clientId, text]
              additionalProperties: false
              properties:
                clientId: {$ref: '#/components/schemas/ClientId'}
                text: {$ref: '#/components/schemas/MessageText'}
      responses:
        '201':
          description: Stored.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        '200':
          description: A retry; this is the message stored before.
          content: {application/json: {schema: {$ref: '#/components/schemas/Message'}}}
        default: {$ref: '#/components/responses/Problem'}
    get:
      tags: [Chat]
      summary: History and catch-up
      description: The messages just after `after`, or just before `before`; with neither, the latest.
      parameters:
        - {name: after, in: query, schema: {type: integer, minimum: 0}}
        - {name: before, in: query, schema: {type: integer, minimum: 1}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
      responses:
        '200':
          description: Ascending by `seq`.
          content:
            application/json:
              schema:
                type: object
                required: [messages]
                additionalProperties: false
                properties:
                  messages: {type: array, items: {$ref: '#/components/schemas/Message'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/matches/{matchId}/read:
    parameters: [{$ref: '#/components/parameters/MatchId'}]
    put:
      tags: [Chat]
      summary: Mark messages read
      description: The mark never moves backwards, nor past the last message.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [seq]
              additionalProperties: false
              properties:
                seq: {type: integer, minimum: 0}
      responses:
        '204': {description: Marked.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/blocks:
    get:
      tags: [Safety]
      summary: The people one has blocked, newest first
      parameters: [{$ref: '#/components/parameters/Limit'}, {$ref: '#/components/parameters/Cursor'}]
      responses:
        '200':
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [blocks, next]
                additionalProperties: false
                properties:
                  blocks:
                    type: array
                    items:
                      type: object
                      required: [userId, name, blockedAt]
                      additionalProperties: false
                      properties:
                        userId: {$ref: '#/components/schemas/Id'}
                        name: {type: [string, 'null']}
                        blockedAt: {$ref: '#/components/schemas/Time'}
                  next: {type: [string, 'null']}
        default: {$ref: '#/components/responses/Problem'}
  /v1/blocks/{userId}:
    parameters: [{$ref: '#/components/parameters/UserId'}]
    put:
      tags: [Safety]
      summary: Block
      description: Ends any match. The two are never shown to each other again. The other side sees an unmatch.
      responses:
        '204': {description: Blocked.}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      tags: [Safety]
      summary: Unblock
      description: Takes the person off the list. The pair stays closed.
      responses:
        '204': {description: Unblocked.}
        default: {$ref: '#/components/responses/Problem'}

  /v1/demo/people:
    get:
      tags: [Demo]
      summary: Generated people to play as (only with --demo)
      security: []
      responses:
        '200':
          description: A dozen cards.
          content:
            application/json:
              schema:
                type: object
                required: [people]
                additionalProperties: false
                properties:
                  people: {type: array, items: {$ref: '#/components/schemas/Card'}}
        default: {$ref: '#/components/responses/Problem'}
  /v1/demo/sign-in:
    post:
      tags: [Demo]
      summary: Play as a generated person, or without `userId` as a new, empty account (only with --demo)
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                userId: {$ref: '#/components/schemas/Id'}
      responses:
        '200': {$ref: '#/components/responses/Tokens'}
        default: {$ref: '#/components/responses/Problem'}
  /v1/demo/couple:
    post:
      tags: [Demo]
      summary: Two new people, each on top of the other's deck (only with --demo)
      security: []
      responses:
        '201':
          description: Both, signed in.
          content:
            application/json:
              schema:
                type: object
                required: [people]
                additionalProperties: false
                properties:
                  people: {type: array, minItems: 2, maxItems: 2, items: {$ref: '#/components/schemas/Tokens'}}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    accessToken: {type: http, scheme: bearer}
    adminKey: {type: http, scheme: bearer, description: The `admin.key` setting.}
    metricsToken: {type: http, scheme: bearer, description: The `metrics.token` setting.}

  parameters:
    UserId: {name: userId, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    MatchId: {name: matchId, in: path, required: true, schema: {$ref: '#/components/schemas/Id'}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
    Cursor: {name: cursor, in: query, description: The previous page's `next`., schema: {type: string}}

  responses:
    Problem:
      description: A refusal. 429 and 503 carry `Retry-After`.
      headers:
        Retry-After: {description: Seconds., schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
    Health:
      description: Yes.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            additionalProperties: false
            properties:
              status: {enum: [ok, degraded]}
    Tokens:
      description: Signed in.
      content: {application/json: {schema: {$ref: '#/components/schemas/Tokens'}}}
    OwnProfile:
      description: The profile.
      content: {application/json: {schema: {$ref: '#/components/schemas/OwnProfile'}}}

  schemas:
    Id: {type: string, minLength: 1}
    Time: {type: string, format: date-time}
    Email: {type: string, maxLength: 254, description: Trimmed and lower-cased; dots and a plus part are kept.}
    Decision: {enum: [like, pass]}
    ClientId: {type: string, minLength: 1, maxLength: 64, description: Chosen by the sender; makes a retry safe.}
    MessageText: {type: string, minLength: 1, maxLength: 4000}
    Code:
      enum:
        - invalid_request
        - underage
        - unauthorized
        - token_expired
        - invalid_code
        - not_found
        - method_not_allowed
        - request_timeout
        - already_decided
        - client_id_reused
        - identity_taken
        - profile_incomplete
        - profile_paused
        - too_many_photos
        - too_large
        - unsupported_image
        - rate_limited
        - like_cap
        - overloaded
        - unavailable
        - internal
    Problem:
      type: object
      required: [type, title, status, code, detail]
      additionalProperties: false
      properties:
        type: {const: 'about:blank'}
        title: {type: string}
        status: {type: integer}
        code: {$ref: '#/components/schemas/Code'}
        detail: {type: string, description: 'The cause, naming the field at fault.'}
    Config:
      type: object
      required: [genders, minPhotos, maxPhotos, demo]
      additionalProperties: false
      properties:
        genders: {type: array, items: {type: string}}
        minPhotos: {type: integer, description: How many photos a profile needs to appear in decks.}
        maxPhotos: {type: integer}
        demo:
          description: The demo city, or null on a real server.
          type: [object, 'null']
          required: [city, lat, lon]
          additionalProperties: false
          properties:
            city: {type: string}
            lat: {type: number}
            lon: {type: number}
    Tokens:
      type: object
      required: [userId, accessToken, refreshToken, expiresIn]
      additionalProperties: false
      properties:
        userId: {$ref: '#/components/schemas/Id'}
        accessToken: {type: string}
        refreshToken: {type: string}
        expiresIn: {type: integer, description: Seconds until the access token expires.}
    Location:
      type: object
      required: [lat, lon]
      additionalProperties: false
      properties:
        lat: {type: number, minimum: -90, maximum: 90}
        lon: {type: number, minimum: -180, maximum: 180}
    Preferences:
      type: object
      additionalProperties: false
      properties:
        genders: {type: array, items: {type: string}, description: Empty until chosen; a change names at least one.}
        minAge: {type: integer, minimum: 18, maximum: 120, default: 18}
        maxAge: {type: integer, minimum: 18, maximum: 120, default: 120}
        maxDistanceKm: {type: integer, minimum: 1, maximum: 160, default: 50}
    ProfileFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 64}
        birthDate: {type: string, format: date}
        gender: {type: string, description: One of `genders` in `/v1/config`.}
        bio: {type: string, maxLength: 1000}
        paused: {type: boolean, description: A paused person has no deck and is in nobody's; chats go on.}
        location: {$ref: '#/components/schemas/Location'}
        preferences: {$ref: '#/components/schemas/Preferences'}
    OwnProfile:
      type: object
      required: [userId, name, birthDate, gender, bio, paused, location, preferences, photos, missing]
      additionalProperties: false
      properties:
        userId: {$ref: '#/components/schemas/Id'}
        name: {type: [string, 'null']}
        birthDate: {type: [string, 'null'], format: date}
        gender: {type: [string, 'null']}
        bio: {type: string}
        paused: {type: boolean}
        location: {oneOf: [{$ref: '#/components/schemas/Location'}, {type: 'null'}]}
        preferences:
          $ref: '#/components/schemas/Preferences'
          required: [genders, minAge, maxAge, maxDistanceKm]
        photos: {type: array, items: {$ref: '#/components/schemas/Photo'}}
        missing:
          description: What the profile still needs to appear in decks. Only `photos` leaves one's own deck working.
          type: array
          items: {enum: [name, birthDate, gender, preferences.genders, location, photos]}
    Photo:
      type: object
      required: [id, url, thumbnailUrl, width, height]
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/Id'}
        url: {type: string, description: A signed link that expires and needs no token. It may be relative to the server.}
        thumbnailUrl: {type: string}
        width: {type: integer}
        height: {type: integer}
    Card:
      type: object
      required: [userId, name, age, bio, distanceKm, photos]
      additionalProperties: false
      properties:
        userId: {$ref: '#/components/schemas/Id'}
        name: {type: string}
        age: {type: integer, minimum: 18}
        bio: {type: string}
        distanceKm: {type: integer, minimum: 1}
        photos: {type: array, items: {$ref: '#/components/schemas/Photo'}}
    Match:
      type: object
      required: [id, user, createdAt, lastSeq, unread, readSeq, theirReadSeq, lastMessage]
      additionalProperties: false
      properties:
        id: {$ref: '#/components/schemas/Id'}
        user: {$ref: '#/components/schemas/Card'}
        createdAt: {$ref: '#/components/schemas/Time'}
        lastSeq: {type: integer, minimum: 0}
        unread: {type: integer, minimum: 0, description: The other person's messages after `readSeq`.}
        readSeq: {type: integer, minimum: 0}
        theirReadSeq: {type: integer, minimum: 0}
        lastMessage:
          type: [object, 'null']
          required: [senderId, text, sentAt]
          additionalProperties: false
          properties:
            senderId: {$ref: '#/components/schemas/Id'}
            text: {type: string, description: Shortened to about 120 code points.}
            sentAt: {$ref: '#/components/schemas/Time'}
    MatchOrNull:
      oneOf: [{$ref: '#/components/schemas/Match'}, {type: 'null'}]
    Message:
      type: object
      required: [matchId, seq, senderId, clientId, text, sentAt]
      additionalProperties: false
      properties:
        matchId: {$ref: '#/components/schemas/Id'}
        seq: {type: integer, minimum: 1, description: '1, 2, 3 within the match, with no gap.'}
        senderId: {$ref: '#/components/schemas/Id'}
        clientId: {$ref: '#/components/schemas/ClientId'}
        text: {$ref: '#/components/schemas/MessageText'}
        sentAt: {$ref: '#/components/schemas/Time'}

    ClientFrame:
      oneOf:
        - required: [type, token]
          additionalProperties: false
          properties: {type: {const: auth}, token: {type: string}}
        - required: [type, matchId, clientId, text]
          additionalProperties: false
          properties:
            type: {const: send}
            matchId: {$ref: '#/components/schemas/Id'}
            clientId: {$ref: '#/components/schemas/ClientId'}
            text: {$ref: '#/components/schemas/MessageText'}
        - required: [type, matchId]
          additionalProperties: false
          properties: {type: {const: typing}, matchId: {$ref: '#/components/schemas/Id'}}
        - required: [type, matchId, seq]
          additionalProperties: false
          properties: {type: {const: read}, matchId: {$ref: '#/components/schemas/Id'}, seq: {type: integer}}
        - required: [type]
          additionalProperties: false
          properties: {type: {const: ping}}
    ServerFrame:
      oneOf:
        - required: [type]
          additionalProperties: false
          properties: {type: {enum: [ready, resync, pong]}}
        - required: [type, clientId, matchId, seq]
          additionalProperties: false
          properties:
            type: {const: ack}
            clientId: {$ref: '#/components/schemas/ClientId'}
            matchId: {$ref: '#/components/schemas/Id'}
            seq: {type: integer}
        - required: [type, clientId, code, detail]
          additionalProperties: false
          properties:
            type: {const: error}
            clientId: {type: [string, 'null']}
            code: {$ref: '#/components/schemas/Code'}
            detail: {type: string}
            retryAfter: {type: integer}
        - required: [type, match]
          additionalProperties: false
          properties: {type: {const: match}, match: {$ref: '#/components/schemas/Match'}}
        - required: [type, message]
          additionalProperties: false
          properties: {type: {const: message}, message: {$ref: '#/components/schemas/Message'}}
        - required: [type, matchId]
          additionalProperties: false
          properties: {type: {enum: [unmatch, typing]}, matchId: {$ref: '#/components/schemas/Id'}}
        - required: [type, matchId, userId, seq]
          additionalProperties: false
          properties:
            type: {const: read}
            matchId: {$ref: '#/components/schemas/Id'}
            userId: {$ref: '#/components/schemas/Id'}
            seq: {type: integer}

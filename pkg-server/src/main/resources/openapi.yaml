openapi: 3.1.0
info:
  title: IdSig PKG
  version: "1"
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Gives each name its signing key, and takes it away again. To try a route with a lock, press Authorize and paste the
    text of `admin.key` from the data folder. In a request, `null` counts as absent.

    A reply's header `IdSig-Unknown-Parameters` names any query parameters that its route doesn't take.
paths:
  /v1/keys:
    post:
      tags: [Keys]
      operationId: issueKey
      summary: Issue a name's signing key
      description: Needs `keys` for the name. Asking again gives the same key.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [identity]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
                scheme: {$ref: "#/components/schemas/Scheme"}
                period: {type: [integer, "null"], minimum: 0, description: The current period (the default) or the next}
                wrapTo:
                  type: [string, "null"]
                  pattern: "^[\\r\\n]*([A-Za-z0-9+/_-][\\r\\n]*){43}=?[\\r\\n]*$"
                  description: A raw X25519 public key in base64, to seal the key to
            examples:
              The default scheme: {value: {identity: truck-17}}
              Another scheme: {value: {identity: alice@example.org, scheme: vbnn}}
      responses:
        "200":
          description: The key
          content:
            application/json:
              schema:
                type: object
                required: [identity, scheme, authorityId, period, generation, key]
                properties:
                  identity: {type: string}
                  scheme: {type: string}
                  authorityId: {type: string}
                  period: {type: integer}
                  generation: {type: integer}
                  notBefore: {type: string, format: date-time, description: "The start of its period. Absent if keys don't expire"}
                  notAfter: {type: string, format: date-time, description: "The end of its period, without the grace"}
                  key: {type: string, description: "PEM: IDSIG SIGNING KEY, or IDSIG WRAPPED KEY with wrapTo"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/sign:
    post:
      tags: [Keys]
      operationId: sign
      summary: Sign as a name
      description: Needs `sign` for the name. The reply is ready to post to the service's /v1/verify.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: Give exactly one of message, messageBase64 and digest
              additionalProperties: false
              required: [identity]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
                scheme: {$ref: "#/components/schemas/Scheme"}
                ring:
                  type: [array, "null"]
                  description: Names to hide among, the signer's included
                  minItems: 2
                  maxItems: 1024
                  items: {$ref: "#/components/schemas/Name"}
                context: {type: [string, "null"], maxLength: 255, description: What the signature is for. It can't start with idsig/}
                message: {type: [string, "null"], description: "Text, signed as UTF-8"}
                messageBase64: {type: [string, "null"], description: "Bytes, in base64"}
                digest: {type: [string, "null"], pattern: "^[0-9a-fA-F]{64}$", description: The message's SHA-256}
            examples:
              Text: {value: {identity: truck-17, context: telemetry/v1, message: speed=62}}
              A digest:
                value: {identity: truck-17, scheme: vbnn, digest: 2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824}
              Bytes as one of a ring: {value: {identity: bob, ring: [alice, bob, carol], messageBase64: aGVsbG8=}}
      responses:
        "200":
          description: An item for the verification service, with the message in the form that it came in
          content:
            application/json:
              schema:
                type: object
                required: [context, signature]
                properties:
                  identity: {type: string, description: Absent from a ring signature}
                  ring: {type: array, items: {type: string}}
                  context: {type: string}
                  message: {type: string}
                  messageBase64: {type: string}
                  digest: {type: string}
                  signature: {type: string, description: In base64}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/enrolments:
    post:
      tags: [Devices]
      operationId: enrol
      summary: Make a one-time token for each name
      description: |
        Needs `admin` and `keys` for each name, or else `enrol`, which refuses a name that has a live device credential.
        It makes all the tokens or none.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [names]
              properties:
                names: {type: array, minItems: 1, maxItems: 20000, uniqueItems: true, items: {$ref: "#/components/schemas/Name"}}
                expiresAt: {$ref: "#/components/schemas/Time", description: In 7 days by default}
            examples:
              Two trucks: {value: {names: [truck-17, truck-18]}}
      responses:
        "200":
          description: The tokens, in the order of the names. They can't be had again
          content:
            application/json:
              schema:
                type: object
                required: [enrolments]
                properties:
                  enrolments:
                    type: array
                    items:
                      type: object
                      required: [identity, token, expiresAt]
                      properties:
                        identity: {type: string}
                        token: {type: string}
                        expiresAt: {type: string, format: date-time}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/enrolments/redeem:
    post:
      tags: [Devices]
      operationId: redeem
      summary: Trade a token for a credential
      description: |
        The bearer is the token. The device makes its own API key (`idsig_` and 32 random bytes in base64url), stores it,
        and sends its hash. Sending the same hash again succeeds; any other is refused.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [credentialHash]
              properties:
                credentialHash: {type: string, pattern: "^[0-9a-fA-F]{64}$", description: The SHA-256 of the key's text}
      responses:
        "200":
          description: The key now has `keys` for this name
          content:
            application/json:
              schema:
                type: object
                required: [identity]
                properties:
                  identity: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/revocations:
    post:
      tags: [Devices]
      operationId: revoke
      summary: Revoke a name's keys
      description: Needs `revoke` for the name. It also voids the name's own credentials, enrolment tokens and earlier OIDC tokens.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [identity]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
                generation:
                  type: [integer, "null"]
                  minimum: 0
                  maximum: 65535
                  description: Revokes up to this one, by default the current one. Give it to make a retry safe
                from: {$ref: "#/components/schemas/Time", description: "Now by default, and never in the future"}
                disable: {type: [boolean, "null"], description: Stops all new keys and signatures until it is lifted}
                reason: {type: [string, "null"], maxLength: 256}
                requireKnown: {type: [boolean, "null"], description: Refuses a name that is not known with 404}
            examples:
              A stolen device: {value: {identity: truck-99, generation: 0, reason: stolen}}
      responses:
        "200":
          description: Every replica's bundle has it
          content:
            application/json:
              schema:
                type: object
                required: [identity, generation, nextGeneration, from, disabled, sequence, known]
                properties:
                  identity: {type: string}
                  generation: {type: integer}
                  nextGeneration: {type: integer}
                  from: {type: string, format: date-time}
                  disabled: {type: boolean}
                  sequence: {type: integer, description: A bundle of this sequence or above has the revocation}
                  votes: {$ref: "#/components/schemas/Votes"}
                  known: {$ref: "#/components/schemas/Known"}
                  warnings: {$ref: "#/components/schemas/Warnings"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/revocations/batch:
    post:
      tags: [Devices]
      operationId: revokeList
      summary: Revoke many names at once
      description: |
        Needs `revoke` for each name. It is one transaction and one new bundle. It is safe to repeat, because a name that
        has had no token, key or API key of its own since its last revocation stays in its generation.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [names]
              properties:
                names: {type: array, minItems: 1, maxItems: 20000, items: {$ref: "#/components/schemas/Name"}}
                from: {$ref: "#/components/schemas/Time", description: "Now by default, and never in the future"}
                disable: {type: [boolean, "null"], description: Stops all new keys and signatures until it is lifted}
                reason: {type: [string, "null"], maxLength: 256}
                requireKnown: {type: [boolean, "null"], description: Refuses the whole list with 404 if a name is not known}
                dryRun: {type: [boolean, "null"], description: "Tells what would happen, and changes nothing"}
            examples:
              A stolen crate: {value: {names: [meter-1, meter-2], reason: stolen, dryRun: true}}
      responses:
        "200":
          description: What happened to each name
          content:
            application/json:
              schema:
                type: object
                required: [results, sequence]
                properties:
                  results:
                    type: array
                    items:
                      type: object
                      required: [identity, generation, known, changed]
                      properties:
                        identity: {type: string}
                        generation: {type: integer, description: The last one that is revoked}
                        known: {$ref: "#/components/schemas/Known"}
                        changed: {type: boolean, description: False if it was revoked in this way already}
                        votes: {$ref: "#/components/schemas/Votes"}
                  sequence: {type: integer, description: A bundle of this sequence or above has the revocations}
                  warnings: {$ref: "#/components/schemas/Warnings"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/fleet:
    get:
      tags: [Devices]
      operationId: listFleet
      summary: List names and their states, in the order of their bytes
      description: Shows the names for which the caller has `audit` or `admin`.
      security: [{bearer: []}]
      parameters:
        - {name: state, in: query, schema: {type: string, enum: ["", invited, active, overdue, revoked, disabled]}}
        - {name: prefix, in: query, schema: {type: string}, description: The start of the names}
        - {name: after, in: query, schema: {type: string}, description: The last page's next}
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [devices]
                properties:
                  devices:
                    type: array
                    items:
                      type: object
                      required: [identity, state, generation]
                      properties:
                        identity: {type: string}
                        state: {type: string, enum: [invited, active, overdue, revoked, disabled]}
                        generation: {type: integer, description: That of its next key}
                        enrolledAt: {type: string, format: date-time}
                        lastKeyAt: {type: string, format: date-time}
                        keysUntil: {type: string, format: date-time, description: "When the period of its newest key ends"}
                  next: {type: string, description: Absent from the last page}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/fleet/summary:
    get:
      tags: [Devices]
      operationId: countFleet
      summary: Count the names in each state
      description: Counts the names that /v1/fleet would show the caller.
      security: [{bearer: []}]
      responses:
        "200":
          description: The counts
          content:
            application/json:
              schema:
                type: object
                required: [invited, active, overdue, revoked, disabled]
                properties:
                  invited: {type: integer}
                  active: {type: integer}
                  overdue: {type: integer}
                  revoked: {type: integer}
                  disabled: {type: integer}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/identities:
    get:
      tags: [Devices]
      operationId: showIdentity
      summary: Show a name's generation and revocations
      description: Needs `revoke`, `audit` or `admin` for the name.
      security: [{bearer: []}]
      parameters:
        - {name: name, in: query, required: true, schema: {$ref: "#/components/schemas/Name"}, example: truck-17}
      responses:
        "200": {$ref: "#/components/responses/Identity"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/identities/enable:
    post:
      tags: [Devices]
      operationId: enableIdentity
      summary: Let a disabled name have keys again
      description: Needs `admin` for the name. What was revoked stays revoked.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [identity]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
            examples:
              A name: {value: {identity: truck-99}}
      responses:
        "200": {$ref: "#/components/responses/Identity"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/trust-bundle:
    get:
      tags: [Trust]
      operationId: trustBundle
      summary: Get the authorities and revocations, signed by the root key
      parameters:
        - {name: If-None-Match, in: header, schema: {type: string}}
      responses:
        "200":
          description: A compact JWS
          headers:
            ETag: {schema: {type: string}}
          content:
            application/jose:
              schema: {type: string}
        "304": {description: The bundle is the one with that ETag}
        "400": {$ref: "#/components/responses/BadRequest"}
        "409": {$ref: "#/components/responses/Conflict"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/authorities:
    get:
      tags: [Trust]
      operationId: listAuthorities
      summary: List the public parameters
      responses:
        "200":
          description: The active one comes first
          content:
            application/json:
              schema:
                type: object
                required: [authorities]
                properties:
                  authorities: {type: array, items: {$ref: "#/components/schemas/Authority"}}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Trust]
      operationId: createAuthority
      summary: Publish a new authority as pending
      description: Needs `admin` for every name.
      security: [{bearer: []}]
      responses:
        "200": {$ref: "#/components/responses/Authority"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/authorities/{id}/activate:
    post:
      tags: [Trust]
      operationId: activateAuthority
      summary: Issue from a pending authority, and retire the active one
      description: Needs `admin` for every name.
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
        - {name: force, in: query, schema: {type: boolean}, description: Don't wait for its activatableAt}
      responses:
        "200": {$ref: "#/components/responses/Authority"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/authorities/{id}/distrust:
    post:
      tags: [Trust]
      operationId: distrustAuthority
      summary: Make an authority's signatures UNTRUSTED, for good
      description: Needs `admin` for every name. If it is the active one, no key is issued until another is activated.
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                from: {$ref: "#/components/schemas/Time", description: "Signatures received earlier stay good. By default, none does"}
      responses:
        "200": {$ref: "#/components/responses/Authority"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/credentials:
    post:
      tags: [Administration]
      operationId: createCredential
      summary: Make an API key
      description: |
        Needs `admin`, and every permission and name that the new key gets. `admin` can also hand out `enrol` where it has
        `keys`, and `audit` and `metrics` if it has every name. The new key can't outlast its maker.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [name, permissions, names]
              properties:
                name: {type: string, minLength: 1, maxLength: 256, description: A label for people}
                permissions: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Permission"}}
                names:
                  type: array
                  minItems: 1
                  maxItems: 256
                  description: "Names, patterns such as truck-* and *@example.org, or * for every name"
                  items: {$ref: "#/components/schemas/Name"}
                expiresAt: {$ref: "#/components/schemas/Time", description: "By default, when its maker does"}
            examples:
              A help desk: {value: {name: help desk, permissions: [revoke], names: ["truck-*"]}}
      responses:
        "200":
          description: The credential, with its key
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Credential"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      tags: [Administration]
      operationId: listCredentials
      summary: List credentials, oldest first
      description: Needs `admin` or `audit`, and shows those whose names the caller's cover.
      security: [{bearer: []}]
      parameters:
        - {name: kind, in: query, schema: {$ref: "#/components/schemas/Kind"}, description: api-key by default}
        - {name: after, in: query, schema: {type: string, pattern: "^([0-9a-f]{32})?$"}, description: The last page's next}
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [credentials]
                properties:
                  credentials: {type: array, items: {$ref: "#/components/schemas/Credential"}}
                  next: {type: string, description: Absent from the last page}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/credentials/{id}:
    delete:
      tags: [Administration]
      operationId: deleteCredential
      summary: Delete a credential or an enrolment token
      description: Needs `admin` for its names. The signing keys that it has fetched stay good until they are revoked.
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "204": {description: No replica accepts it any longer}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/approvals:
    get:
      tags: [Administration]
      operationId: listApprovals
      summary: List the requests that wait for a second person, oldest first
      description: Shows those that the caller could have made. `audit` or `admin` for every name shows them all.
      security: [{bearer: []}]
      responses:
        "200":
          description: The open requests
          content:
            application/json:
              schema:
                type: object
                required: [approvals]
                properties:
                  approvals: {type: array, items: {$ref: "#/components/schemas/Approval"}}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/approvals/{id}:
    get:
      tags: [Administration]
      operationId: showApproval
      summary: Show a request with all its values
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Approval"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/approvals/{id}/approve:
    post:
      tags: [Administration]
      operationId: approve
      summary: Approve a request, and so carry it out
      description: Needs another person, who could have made the request.
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Approval"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/approvals/{id}/reject:
    post:
      tags: [Administration]
      operationId: reject
      summary: Reject or withdraw a request
      description: Needs someone who could have made the request.
      security: [{bearer: []}]
      parameters:
        - $ref: "#/components/parameters/id"
      responses:
        "200": {$ref: "#/components/responses/Approval"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/audit:
    get:
      tags: [Administration]
      operationId: readAudit
      summary: Read the audit log, oldest first
      description: Needs `audit` or `admin` for every name. With `identity`, `audit` for that name is enough.
      security: [{bearer: []}]
      parameters:
        - {name: action, in: query, schema: {type: string}, description: "Such as identity.revoked"}
        - {name: identity, in: query, schema: {type: string}, description: The name that the entries are about}
        - {name: actor, in: query, schema: {type: string}, description: "As the entries give it, such as oidc:alice"}
        - {name: since, in: query, schema: {type: string, format: date-time}, description: The earliest time to show}
        - {name: until, in: query, schema: {type: string, format: date-time}, description: The first time not to show}
        - {name: after, in: query, schema: {type: integer, format: int64, minimum: 0}, description: The id of the last entry seen}
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page
          content:
            application/json:
              schema:
                type: object
                required: [entries]
                properties:
                  entries:
                    type: array
                    items:
                      type: object
                      required: [id, at, actor, action, details, hash]
                      properties:
                        id: {type: integer}
                        at: {type: string, format: date-time}
                        actor: {type: string}
                        action: {type: string}
                        identity: {type: string}
                        details: {type: object, additionalProperties: true}
                        hash: {type: string}
                  next: {type: integer, description: Absent from the last page}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee:
    get:
      tags: [Committee]
      operationId: describeNode
      summary: Show how this node of a committee stands
      description: A PKG that is no node answers 409 on all routes of a committee.
      responses:
        "200":
          description: The node's own word. Only the record is signed
          content:
            application/json:
              schema:
                type: object
                required: [url, domain, signingKey, openVotes, open, peers]
                properties:
                  url: {type: string}
                  domain: {type: string}
                  signingKey: {type: string, description: "Ed25519, in base64"}
                  record: {type: string, description: "The committee's record, as a compact JWS"}
                  committed: {type: string, description: The id of a pledged or committed plan whose record is not signed yet}
                  problem: {type: string, description: Why it gives no shares}
                  bundle:
                    type: object
                    required: [sequence, issuedAt, expiresAt]
                    properties:
                      sequence: {type: integer}
                      issuedAt: {type: string, format: date-time}
                      expiresAt: {type: string, format: date-time}
                  openVotes: {type: integer}
                  open:
                    type: array
                    description: The first 100
                    items:
                      type: object
                      required: [kind, subject, generation, voters]
                      properties:
                        kind: {type: string, enum: [revoke, replace, distrust]}
                        subject: {type: string, description: "In hex: a name's hash, the old and the new authority's id, or an authority's id"}
                        generation: {type: integer}
                        voters: {type: array, items: {type: integer}}
                  peers:
                    type: array
                    items:
                      type: object
                      required: [node, answers]
                      properties:
                        node: {type: integer}
                        answers: {type: boolean}
                        fault: {type: string, description: The last thing that this node has seen it do wrong}
        "409": {$ref: "#/components/responses/Conflict"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/shares:
    post:
      tags: [Committee]
      operationId: issueShare
      summary: Give this node's share of a name's key
      description: Needs `keys` for the name. The share is for the current generation, and the client combines it with others.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [identity, scheme, wrapTo]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
                scheme: {$ref: "#/components/schemas/Scheme"}
                period: {type: integer, description: The current period (the default) or the next}
                wrapTo: {type: string, description: "A raw X25519 public key in base64, to seal the share to"}
                round: {type: object, additionalProperties: {type: string}, description: "For vbnn: the commitments of t nodes, by index"}
      responses:
        "200":
          description: The sealed share
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Part"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/commitments:
    post:
      tags: [Committee]
      operationId: commitToNonces
      summary: Start the first round of a vbnn key
      description: Needs `keys` for the name. The nonces last a minute, and serve this caller once.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [identity]
              properties:
                identity: {$ref: "#/components/schemas/Name"}
                period: {type: integer, description: The current period (the default) or the next}
      responses:
        "200":
          description: The commitment
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Part"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/plans:
    post:
      tags: [Committee]
      operationId: approvePlan
      summary: Let this node take part in a ceremony
      description: Needs `admin` for every name. It replaces any plan that was approved earlier.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Plan"}
      responses:
        "200":
          description: It is approved
          content:
            application/json:
              schema:
                type: object
                required: [plan, node]
                properties:
                  plan: {type: string, description: The id of the plan}
                  node: {type: integer, description: This node's index}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/withdrawals:
    post:
      tags: [Committee]
      operationId: withdrawPlan
      summary: Take back the approval of a plan
      description: Needs `admin` for every name. It is refused once the node has pledged or committed the plan.
      security: [{bearer: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan]
              properties:
                plan: {type: string, description: The id of the plan}
      responses:
        "200":
          description: The node will not commit the plan, unless it is approved again
          content:
            application/json:
              schema:
                type: object
                required: [plan]
                properties:
                  plan: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/ceremony/prepare:
    post:
      tags: [Committee]
      operationId: prepare
      summary: Give this node's sealing key for the approved plan
      description: Asking again gives the same key.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan]
              properties:
                plan: {type: string, description: The id of the plan}
      responses:
        "200":
          description: The node's signed key
          content:
            application/json:
              schema:
                type: object
                required: [sealingKey]
                properties:
                  sealingKey: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/ceremony/deal:
    post:
      tags: [Committee]
      operationId: deal
      summary: Deal for the approved plan
      description: Asking again gives the same dealing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan, sealingKeys]
              properties:
                plan: {type: string, description: The id of the plan}
                sealingKeys: {type: array, items: {type: string}, description: That of each node of the new lineup}
      responses:
        "200":
          description: The node's signed dealing
          content:
            application/json:
              schema:
                type: object
                required: [dealing]
                properties:
                  dealing: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/ceremony/confirm:
    post:
      tags: [Committee]
      operationId: confirm
      summary: Check all dealings, and confirm them
      description: A node confirms one set of dealings for a plan.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan, dealings]
              properties:
                plan: {type: string, description: The id of the plan}
                dealings: {type: array, items: {type: string}}
      responses:
        "200":
          description: The node's signed confirmation, and the record that would follow
          content:
            application/json:
              schema:
                type: object
                required: [confirmation, record]
                properties:
                  confirmation: {type: string}
                  record: {type: string}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/ceremony/commit:
    post:
      tags: [Committee]
      operationId: commit
      summary: Commit a plan that all have confirmed
      description: The nodes then pass the confirmations and their pledges on, and have the root sign the record.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [plan, record, confirmations]
              properties:
                plan: {$ref: "#/components/schemas/Plan"}
                record: {type: string}
                confirmations: {type: array, items: {type: string}}
                pledges: {type: array, items: {type: string}}
      responses:
        "200":
          description: The node has taken the confirmations
          content:
            application/json:
              schema:
                type: object
                required: [plan]
                properties:
                  plan: {type: string, description: The id of the plan}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/peers/sync:
    post:
      tags: [Committee]
      operationId: sync
      summary: Give another node what it lacks
      description: Nodes call this on each other.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [challenge, epoch, after, chain]
              properties:
                challenge: {type: string}
                epoch: {type: integer}
                committed: {type: string}
                after: {type: integer}
                chain: {type: string}
      responses:
        "200":
          description: A newer record, confirmations and ballots
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Envelope"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/committee/peers/sign:
    post:
      tags: [Committee]
      operationId: cosign
      summary: Take part in a signing by the root
      description: Nodes call this on each other, and sign their requests.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Envelope"}
      responses:
        "200":
          description: A commitment, or a share of the signature
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Envelope"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "409": {$ref: "#/components/responses/Conflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "503": {$ref: "#/components/responses/Unavailable"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: "An API key, an OIDC token or an enrolment token"}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string, pattern: "^[0-9a-f]+$"}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
  schemas:
    Name:
      type: string
      minLength: 1
      maxLength: 1024
      description: Up to 1,024 bytes of UTF-8 in NFC, with no control character and no space at either end. Letter case counts
    Scheme:
      type: [string, "null"]
      enum: [chch, hess, waters, cyh, vbnn, null]
      description: By default chch, or cyh if there is a ring
    Time: {type: [string, "null"], format: date-time}
    Known: {type: boolean, description: "Whether the name was ever enrolled, issued a key or signed for"}
    Warnings:
      type: array
      items: {type: string}
      description: For people. It is there if the request was carried out, but may not have done what was meant
    Permission: {type: string, enum: [keys, sign, revoke, admin, enrol, audit, metrics]}
    Kind: {type: string, enum: [api-key, device, enrolment]}
    Authority:
      type: object
      required: [id, state, pem]
      properties:
        id: {type: string, description: "The first 8 bytes of its fingerprint, in hex"}
        state: {type: string, enum: [pending, active, retired]}
        activatableAt: {type: string, format: date-time, description: "Of a pending one: when every verifier must know of it"}
        lastPeriod: {type: integer, description: "Of a retired one: the last that it issued keys for"}
        distrustedFrom: {type: string, format: date-time}
        pem: {type: string, description: Its public parameters}
        votes: {$ref: "#/components/schemas/Votes"}
        warnings: {$ref: "#/components/schemas/Warnings"}
    Approval:
      type: object
      required: [id, state, action, summary, requestedBy, requestedAt, expiresAt]
      properties:
        id: {type: string}
        state: {type: string, enum: [open, approved, rejected]}
        action: {type: string, enum: [activate, distrust, revoke, revoke-list]}
        summary: {type: string, description: "What it does, and why it needs a second person"}
        requestedBy: {type: string, description: An actor of the audit log}
        requestedByLabel: {type: string, description: "The label of that API key, while it exists"}
        requestedAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        request: {type: object, additionalProperties: true, description: "Its values, when one request is shown"}
    Credential:
      type: object
      required: [id, kind, name, permissions, names, voided]
      properties:
        id: {type: string}
        kind: {$ref: "#/components/schemas/Kind"}
        name: {type: string}
        permissions: {type: array, items: {$ref: "#/components/schemas/Permission"}}
        names: {type: array, items: {type: string}}
        expiresAt: {type: string, format: date-time}
        voided: {type: boolean, description: Whether a revocation of its one name has ended it}
        redeemed: {type: boolean, description: Of an enrolment token}
        key: {type: string, description: Only in the reply that makes it}
    Votes:
      type: object
      description: How the vote stands, at a node of a committee. Until it is in force, no bundle has it, whatever its sequence
      required: [count, needed, inForce]
      properties:
        count: {type: integer}
        needed: {type: integer}
        inForce: {type: boolean}
    Plan: {type: object, additionalProperties: true, description: What idsig committee plan writes}
    Part:
      type: object
      required: [epoch, authorityId, period, generation, value]
      properties:
        epoch: {type: integer}
        authorityId: {type: string}
        period: {type: integer}
        generation: {type: integer}
        value: {type: string, description: In base64}
    Envelope:
      type: object
      required: [statement]
      properties:
        statement: {type: string, description: "Signed by a node, as the wire format says"}
    Problem:
      type: object
      description: RFC 9457 problem details
      required: [status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        instance: {type: string}
        code: {type: string, description: "The cause, for a program: bad-json, bad-field, unknown-name, name-disabled, already-enrolled, approval-needed, too-early, bundle-full, not-a-node, shares-only, no-authority, vote-open, ceremony-failed, catching-up, database-failed, authority-distrusted, or else the name of the status, such as not-found"}
        field: {type: string, description: "The field or query parameter to blame, such as names[3]"}
        approval: {type: string, description: "With the code approval-needed: the id of the request that waits"}
  responses:
    Approval:
      description: The request as it now is
      content: {application/json: {schema: {$ref: "#/components/schemas/Approval"}}}
    Authority:
      description: The authority as it now is
      content: {application/json: {schema: {$ref: "#/components/schemas/Authority"}}}
    Identity:
      description: The name as it now is
      content:
        application/json:
          schema:
            type: object
            required: [identity, known, generation, disabled, revocations]
            properties:
              identity: {type: string}
              known: {$ref: "#/components/schemas/Known"}
              warnings: {$ref: "#/components/schemas/Warnings"}
              generation: {type: integer, description: That of its next key}
              voteOn: {type: integer, description: "At a node of a committee: the generation that it would vote to revoke"}
              disabled: {type: boolean}
              revocations:
                type: array
                items:
                  type: object
                  required: [generation, from]
                  properties:
                    generation: {type: integer}
                    from: {type: string, format: date-time}
                    reason: {type: string}
    BadRequest:
      description: The body is not JSON, or a field or parameter is wrong; the detail says which and why
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unauthorized:
      description: The credential is missing, unknown, expired or voided by a revocation
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Forbidden:
      description: The credential lacks the permission or the name, or the name is disabled
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NotFound:
      description: Nothing has this id, or the name is not known
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Conflict:
      description: Its state does not allow that, or it waits for a second person; the detail says why
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooSlow:
      description: The upload stalled or was too slow
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooLarge:
      description: The body is larger than this route takes
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    UnsupportedType:
      description: The Content-Type is not application/json
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooManyFailures:
      description: A 401 or 403 past idsig.security.failures-per-minute
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unavailable:
      description: The database can't be used, the active authority is distrusted, or a node is catching up; try again after Retry-After
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

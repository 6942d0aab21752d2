openapi: 3.1.0
info:
  title: IdSig verification service
  version: "1"
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: |
    Verifies identity-based signatures, alone, in batches or as a stream. A verdict comes with HTTP 200, whatever it is.

    **The identity-based examples come back `UNTRUSTED`.** They are real signatures, but from a test authority. This service trusts
    only your PKG's authority, and holds no secret with which to sign an example of its own.

    **To see `VALID`,** call `POST /v1/sign` in your PKG's Swagger UI (port 8081 by default), and paste its reply here as
    the item. Then change the message to see `INVALID`.

    The service drops the work of a caller that hangs up, unless it pipelines or uses HTTP/2. A caller that closes only
    its sending half may get interim `100 Continue` replies, or a 400 in HTTP/1.0.

    A reply's header `IdSig-Unknown-Parameters` names any query parameters that its route doesn't take.
security: [{}, {bearer: []}]
paths:
  /v1/verify:
    post:
      tags: [verify]
      operationId: verify
      summary: Verify one signature
      parameters:
        - $ref: "#/components/parameters/context"
        - $ref: "#/components/parameters/at"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Item"}
            examples:
              message:
                summary: "A message: UNTRUSTED, until you paste an item that your PKG signed"
                value:
                  identity: alice@example.org
                  message: pay 10 EUR
                  signature: AQFZDal/hGIR5wAAAAAAAIi+afjFYyX8OHa1VXmdczZ3ZwVbx38Q+utfZf+uHRprQPDZ+26lLWJY/VK2Jk9EaKzvZ6fqxZO+RC2lAYcxoyDSbK1obJ6vkswa5qUJ/8lkat4y3KKoSkiSdtnBa/uGgQ==
              digest:
                summary: "Its SHA-256 in its place: UNTRUSTED, as above"
                value:
                  identity: alice@example.org
                  digest: "cbc7bae751ed7b3e1538634d7361e85a2e583a00c1677b954598773c2741167a"
                  signature: AQFZDal/hGIR5wAAAAAAAIi+afjFYyX8OHa1VXmdczZ3ZwVbx38Q+utfZf+uHRprQPDZ+26lLWJY/VK2Jk9EaKzvZ6fqxZO+RC2lAYcxoyDSbK1obJ6vkswa5qUJ/8lkat4y3KKoSkiSdtnBa/uGgQ==
      responses:
        "200":
          description: The verdict
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Result"}
              example: {index: 0, status: VALID}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/verify/batch:
    post:
      tags: [verify]
      operationId: verifyBatch
      summary: Verify a batch, and name the bad signatures
      description: A batch may mix schemes and authorities. Each item gets the status that it would get alone.
      parameters:
        - $ref: "#/components/parameters/context"
        - $ref: "#/components/parameters/at"
        - $ref: "#/components/parameters/only"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Batch"}
            examples:
              mixed:
                summary: "Two schemes and a mistake: UNTRUSTED twice, then MALFORMED"
                value:
                  items:
                    - id: chch
                      identity: alice@example.org
                      message: pay 10 EUR
                      signature: AQFZDal/hGIR5wAAAAAAAIi+afjFYyX8OHa1VXmdczZ3ZwVbx38Q+utfZf+uHRprQPDZ+26lLWJY/VK2Jk9EaKzvZ6fqxZO+RC2lAYcxoyDSbK1obJ6vkswa5qUJ/8lkat4y3KKoSkiSdtnBa/uGgQ==
                    - id: vbnn
                      identity: alice@example.org
                      message: pay 10 EUR
                      signature: AQVZDal/hGIR5wAAAAAAAAO+RU0yuq0UBpKbB22S6Ov+z/0Bqf6Inh5QSPlfCLXIvAMLmcDjUp/RapZqwc3EalAqatAke16VAJ0xg+7A1XhNeS4UTOFp49OQ6YUTy7ZSpXcujUzIdr/+iGvM7YJRHYtV
                    - id: not base64
                      identity: bob@example.org
                      message: pay 20 EUR
                      signature: "?"
      responses:
        "200":
          description: A verdict for each item
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchReply"}
              example:
                allValid: false
                total: 3
                invalid: [2]
                results:
                  - {index: 0, id: chch, status: VALID}
                  - {index: 1, id: vbnn, status: VALID}
                  - {index: 2, id: not base64, status: MALFORMED, detail: "signature: not base64: it holds '?'"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/verify/stream:
    post:
      tags: [verify]
      operationId: verifyStream
      summary: Verify any number of items, one a line
      description: >-
        Blank lines are skipped, and `index` doesn't count them. A broken line is `MALFORMED`. The reply starts once the
        upload has ended, since few clients read while they send. It was cut short if its last line is not the summary.
        Unlike a batch, a stream is not judged at one moment unless you give `at`. With curl, send the file with `-T` or
        `--data-binary`, since `-d` drops line breaks.
      parameters:
        - $ref: "#/components/parameters/context"
        - $ref: "#/components/parameters/at"
        - $ref: "#/components/parameters/only"
      requestBody:
        required: true
        content:
          application/x-ndjson:
            schema: {type: string, pattern: "[^ \\t\\r\\n]", description: "An `Item` on each line, and at least one."}
            examples:
              mixed:
                summary: "An item and a broken line: UNTRUSTED, then MALFORMED"
                value: |
                  {"id": 7, "identity": "alice@example.org", "message": "pay 10 EUR", "signature": "AQFZDal/hGIR5wAAAAAAAIi+afjFYyX8OHa1VXmdczZ3ZwVbx38Q+utfZf+uHRprQPDZ+26lLWJY/VK2Jk9EaKzvZ6fqxZO+RC2lAYcxoyDSbK1obJ6vkswa5qUJ/8lkat4y3KKoSkiSdtnBa/uGgQ=="}
                  {"id": 8
      responses:
        "200":
          description: A verdict for each item, in order, and then a summary
          content:
            application/x-ndjson:
              schema: {type: string, description: "A `Result` on each line, and a `Summary` on the last."}
              example: |
                {"index":0,"id":7,"status":"VALID"}
                {"index":1,"status":"MALFORMED","detail":"line 2 ends in the middle of its JSON (column 9)"}
                {"allValid":false,"total":2,"invalidCount":1}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/public-key/verify/batch:
    post:
      tags: [public-key]
      operationId: verifyPublicKeyBatch
      summary: Verify a batch of Ed25519 and BLS signatures, and name the bad ones
      description: >-
        Each item brings its own key, so no authority is involved. A batch may mix schemes. drand's quicknet is the
        scheme `bls-g1`. Ethereum is `bls-g2` with the `dst` `BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_`. Neutral
        elements, points outside their group and keys of small order are `MALFORMED`.
      parameters:
        - $ref: "#/components/parameters/only"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PublicKeyBatch"}
            examples:
              mixed:
                summary: "Ed25519, and BLS with an altered message: VALID, then INVALID"
                value:
                  items:
                    - scheme: ed25519
                      publicKey: 17IXjNCKmKk8NASuZ6hbYKo7Em3sLPXi62IDeufc7L0=
                      message: pay 10 EUR
                      signature: 5nQgnRsJ7+aXB/gWfpgxHN6uwHSr1k0uqB29NWpPeuzpjg6TY95DtObI4dQK3tD0iRIfoTTD0pn+ScynJAmADw==
                    - id: signed for 10 EUR
                      scheme: bls-g1
                      publicKey: qwy1/ahBgYDV4o0xNCwswRV0e0eJLamDBUWOmMxfEgvelD1vwiIpZxrKBbGzEWvKCEuXRj8/uRhJhtYbtQlFOOCkTGfETaWvWO0qAlbUjfU9ERp4M4PcUXn4EgN8LjMp
                      message: pay 99 EUR
                      signature: tk7tlN9/oKB0Gb9eKPXnxKOM7DH4nkL5LzWlPtoSTPQTByucESXxrL6kRCslzofK
      responses:
        "200":
          description: A verdict for each item, which is `VALID`, `INVALID` or `MALFORMED`
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchReply"}
              example:
                allValid: false
                total: 2
                invalid: [1]
                results:
                  - {index: 0, status: VALID}
                  - {index: 1, id: signed for 10 EUR, status: INVALID, detail: the signature does not match the key and the message}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "408": {$ref: "#/components/responses/TooSlow"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedType"}
        "429": {$ref: "#/components/responses/TooManyFailures"}
        "503": {$ref: "#/components/responses/Unavailable"}
components:
  parameters:
    context:
      name: context
      in: query
      description: Every item is verified under this context, and one that states another is `INVALID`. Without it, each item's own counts. At most 255 bytes of UTF-8.
      schema: {type: string, maxLength: 255}
    at:
      name: at
      in: query
      description: When you received the signatures, in RFC 3339, in place of now. Or `item`, and each item must have its own `at`.
      schema: {type: string, anyOf: [{format: date-time}, {enum: [item]}]}
    only:
      name: only
      in: query
      description: "`invalid` leaves the valid items out of the results."
      schema: {type: string, enum: [invalid]}
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key or an OIDC token. Needed only if the service is set up with either.
  schemas:
    Item:
      type: object
      description: >-
        Has `identity` or `ring`; one of `message`, `messageBase64` and `digest`; and `signature`. `null` counts as absent.
        An item that breaks these rules, or has an unknown or mistyped field, is `MALFORMED`, and never fails the request.
      properties:
        identity: {type: string, description: "The signer's name, compared byte for byte."}
        ring: {type: array, items: {type: string}, description: "For a ring signature: 2 to 1,024 names, in any order."}
        message: {type: string, description: "Text, signed as UTF-8. At most 1 MiB by default."}
        messageBase64: {type: string, description: Any bytes in base64. At most 1 MiB of them by default.}
        digest: {type: string, description: The message's SHA-256 in hex.}
        signature: {type: string, description: "Base64, standard or URL-safe, padded or not, and wrapped or not."}
        context: {type: string, description: "What the signature is for, such as `invoices/v1`. Empty by default."}
        at: {type: string, description: "When you received it, in RFC 3339. Only with `at=item`."}
        id: {type: [string, number], description: "Your own, echoed exactly."}
    Batch:
      type: object
      required: [items]
      additionalProperties: false
      properties:
        items: {type: array, minItems: 1, items: {$ref: "#/components/schemas/Item"}}
    PublicKeyItem:
      type: object
      description: Has one of `message` and `messageBase64`. An item that breaks these rules is `MALFORMED`, and never fails the request.
      required: [scheme, publicKey, signature]
      properties:
        scheme: {type: string, enum: [ed25519, bls-g1, bls-g2], description: BLS is named after the group of its signatures.}
        publicKey: {type: string, description: "Base64 of the bare key: 32, 96 or 48 bytes."}
        message: {type: string, description: "Text, signed as UTF-8. At most 1 MiB by default."}
        messageBase64: {type: string, description: Any bytes in base64. At most 1 MiB of them by default.}
        signature: {type: string, description: "Base64 of 64, 48 or 96 bytes."}
        dst: {type: string, minLength: 1, maxLength: 255, description: "For BLS: the domain separation tag, in ASCII. The basic suite's by default."}
        id: {type: [string, number], description: "Your own, echoed exactly."}
    PublicKeyBatch:
      type: object
      required: [items]
      properties:
        items: {type: array, minItems: 1, items: {$ref: "#/components/schemas/PublicKeyItem"}}
    Result:
      type: object
      required: [index, status]
      properties:
        index: {type: integer, description: "The item's position, from 0."}
        id: {type: [string, number]}
        status:
          type: string
          enum: [VALID, MALFORMED, UNTRUSTED, INVALID, REVOKED, NOT_YET_VALID, EXPIRED]
          description: "`VALID` says who signed: not that the name may do so, nor that this is no replay."
        detail: {type: string, description: What is wrong. Absent for `VALID`.}
    BatchReply:
      type: object
      required: [allValid, total, invalid, results]
      properties:
        allValid: {type: boolean}
        total: {type: integer}
        invalid: {type: array, items: {type: integer}, description: The index of every item that is not `VALID`.}
        results: {type: array, items: {$ref: "#/components/schemas/Result"}}
    Summary:
      type: object
      required: [allValid, total, invalidCount]
      properties:
        allValid: {type: boolean}
        total: {type: integer}
        invalidCount: {type: integer, description: How many items are not `VALID`.}
    Problem:
      type: object
      description: RFC 9457 problem details.
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        code: {type: string, description: "The cause, for a program: bad-json, bad-field, busy, no-trust, or else the name of the status, such as not-found"}
        field: {type: string, description: "The field or query parameter to blame, such as context"}
  responses:
    BadRequest:
      description: >-
        The body is not JSON, repeats a field or has no items, or the query is wrong. The service also refuses JSON that
        is nested more than 32 deep, or has a number or a field name of over 1,000 characters.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unauthorized:
      description: The bearer credential is missing or not accepted.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Forbidden:
      description: The credential does not allow this.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooSlow:
      description: The upload stalled or was too slow.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooLarge:
      description: The body, the number of signatures, or the memory or disk that the request needs is past its limit.
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    UnsupportedType:
      description: "`Content-Type` is not the route's, or `Content-Encoding` is not gzip."
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    TooManyFailures:
      description: Too many credentials from this address were refused in the last minute.
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unavailable:
      description: >-
        The service is overloaded, or has no usable trust bundle. Send the same request again. Against the memory in
        `idsig.limits.in-flight`, a request counts as at least 80 KiB, plus about 800 bytes for each item and the
        working memory for verifying it.
      headers:
        Retry-After: {description: Seconds to wait., schema: {type: integer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}

openapi: 3.0.3
info:
  title: Larkspur
  version: '1'
  description: Decimals are exact strings. Days are ISO dates. Instants carry an offset.
    The header `Larkspur-Ignored` names any field, filter or sheet column that was
    sent and not used.
paths:
  /api/v1/account-codes/:
    get:
      operationId: account_codes_list
      description: The ledger's codes, newest first. A new one applies to every open
        month.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - account-codes
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SetAccountCodePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: account_codes_create
      description: |-
        The ledger's codes, newest first. A new one applies to every open month.

        Needs the role `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - account-codes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAccountCodeRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SetAccountCode'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/activity/:
    get:
      operationId: activity_list
      description: The activity log, newest first.
      parameters:
      - in: query
        name: actor
        schema:
          type: string
        description: Who
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: First day
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Last day
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: subject
        schema:
          type: string
        allowEmptyValue: true
      tags:
      - activity
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActivityPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/:
    get:
      operationId: adjustments_list
      description: List the fees, credits and concessions, newest first.
      parameters:
      - in: query
        name: billed
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - in: query
        name: left
        schema:
          type: boolean
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: c9be0cf203eb8d4f
          enum:
          - approved
          - awaiting_approval
          - rejected
        description: |-
          * `awaiting_approval` - Awaiting approval
          * `approved` - Approved
          * `rejected` - Rejected
        allowEmptyValue: true
      tags:
      - adjustments
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: adjustments_create
      description: |-
        Enter an adjustment. Above the approval limit, it waits for a second person.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - adjustments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAdjustmentRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/:
    get:
      operationId: adjustments_retrieve
      description: Show an adjustment, and the invoices that have it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/approve/:
    post:
      operationId: adjustments_approve_create
      description: |-
        Approve an adjustment that someone else entered.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/end/:
    post:
      operationId: adjustments_end_create
      description: |-
        Stop a monthly adjustment from recurring after a day.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustmentEndRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/issue/:
    post:
      operationId: adjustments_issue_create
      description: |-
        Issue an invoice with all the adjustments due from this one's customer, who has left.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentsIssued'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/reject/:
    post:
      operationId: adjustments_reject_create
      description: |-
        Reject an adjustment that awaits approval.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/{id}/undo/:
    post:
      operationId: adjustments_undo_create
      description: |-
        Enter an adjustment's opposite, and answer with that.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - adjustments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Adjustment'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/limit/:
    get:
      operationId: adjustments_limit_retrieve
      description: Show or set the amount above which a second person approves an
        adjustment.
      tags:
      - adjustments
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentLimit'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    put:
      operationId: adjustments_limit_update
      description: |-
        Show or set the amount above which a second person approves an adjustment.

        Needs the role `billing_lead`.
      tags:
      - adjustments
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdjustmentLimitRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentLimit'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/adjustments/sheets/:
    post:
      operationId: adjustments_sheets_create
      description: |-
        Enter all of a sheet's adjustments, or none. Its columns are the fields of a single one.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - adjustments
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AdjustmentSheetRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AdjustmentsAdded'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/assertions/:
    get:
      operationId: assertions_list
      description: List every change to reference data, newest first.
      parameters:
      - in: query
        name: author
        schema:
          type: string
        description: Author
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Made from
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Made until
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - assertions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssertionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/assertions/{number}/:
    get:
      operationId: assertions_retrieve
      description: Show an assertion, and what it changed in sentences.
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - assertions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AssertionInFull'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/assertions/{number}/revert/:
    post:
      operationId: assertions_revert_create
      description: |-
        Undo an assertion by a new one. What has been changed again since is kept.

        Needs the role `tariff` or `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - assertions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AssertingRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/:
    get:
      operationId: audits_list
      description: List the audits of another system's rated intervals, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: audits_create
      description: |-
        List the audits of another system's rated intervals, newest first.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - audits
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewAuditRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/{id}/:
    get:
      operationId: audits_retrieve
      description: Show what was audited and, once its job is done, the totals.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Audit'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/{id}/file/:
    get:
      operationId: audits_file_retrieve
      description: Download the export as it was uploaded.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/{id}/nodes/:
    get:
      operationId: audits_nodes_list
      description: List each node's imported kWh times their multipliers, three ways.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditedNodePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/{id}/site-days/:
    get:
      operationId: audits_site_days_list
      description: List each site-day's peak three ways. It answers 409 until the
        audit's job is done.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: finding
        schema:
          type: string
          x-spec-enum-id: 55fe9ac7a4008908
          enum:
          - mixed
          - neither
          - original
          - rerated
        description: |-
          Verdict

          * `mixed` - Mixed
          * `rerated` - Wholly re-rated
          * `neither` - Follows neither horizon
          * `original` - As first rated
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Exact site
        allowEmptyValue: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditedDayPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/audits/{id}/sites/:
    get:
      operationId: audits_sites_list
      description: List each site's highest peak three ways, and its side of the threshold.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: depends
        schema:
          type: boolean
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: side
        schema:
          type: string
          x-spec-enum-id: 2c93fcd06dec5468
          enum:
          - below
          - except_as_rated
          - except_restated
          - hidden
          - only_as_rated
          - only_reproduced
          - regardless
          - through_the_change
        description: |-
          Side of the threshold

          * `regardless` - Above regardless
          * `through_the_change` - Above only through the change
          * `hidden` - Above if restated, but not as exported
          * `only_as_rated` - Above only as exported
          * `except_as_rated` - Above, except as exported
          * `except_restated` - Above, unless restated
          * `only_reproduced` - Above only if reproduced
          * `below` - Below regardless
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Exact site
        allowEmptyValue: true
      tags:
      - audits
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditedSitePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/bill-runs/:
    get:
      operationId: bill_runs_list
      description: 'A run issues what is due for a month, less what was billed: a
        repeat issues nothing.'
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: dry_run
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - bill-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BillRunPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: bill_runs_create
      description: |-
        A run issues what is due for a month, less what was billed: a repeat issues nothing.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - bill-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBillRunRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/bill-runs/{id}/:
    get:
      operationId: bill_runs_retrieve
      description: A run and its totals.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - bill-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BillRun'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/bill-runs/{id}/entries/:
    get:
      operationId: bill_runs_entries_list
      description: What a dry run would do for each customer. Kept until the month's
        next run.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - in: query
        name: estimated
        schema:
          type: boolean
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: ready
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      tags:
      - bill-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DryRunEntryPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/:
    get:
      operationId: calendars_list
      description: List the calendars, and the days that each covers.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/days/:
    get:
      operationId: calendars_days_list
      description: List a calendar's days as they were known at a horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
          default: '1990-01-01'
        allowEmptyValue: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
          default: '2099-12-31'
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarVersionPageAtHorizon'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/days/{day}/:
    get:
      operationId: calendars_days_retrieve
      description: Show a day's version and classes as they were known at a horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalendarDay'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/exceptions/:
    post:
      operationId: calendars_exceptions_create
      description: |-
        Put a class over part of one day, as for a flex day.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarExceptionRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/export/:
    get:
      operationId: calendars_export_retrieve
      description: Download the calendar as a sheet that can be edited and loaded
        again.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
          default: '1990-01-01'
        allowEmptyValue: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
          default: '2099-12-31'
        allowEmptyValue: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/holidays/:
    post:
      operationId: calendars_holidays_create
      description: |-
        Make each of a region's public holidays one class all day.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarHolidaysRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/patterns/:
    post:
      operationId: calendars_patterns_create
      description: |-
        Write the regular classes of a range of days. Creates the calendar if it is new.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - calendars
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalendarPatternRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/sheets/:
    get:
      operationId: calendars_sheets_list
      description: List the sheets that were loaded into a calendar.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeptSheetPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: calendars_sheets_create
      description: |-
        Compare a sheet with the calendar, and assert the days that differ.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - calendars
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CalendarSheetRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/{code}/sheets/{id}/file/:
    get:
      operationId: calendars_sheets_file_retrieve
      description: Download a sheet, byte for byte as it was loaded.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/calendars/new/template/:
    get:
      operationId: calendars_new_template_retrieve
      description: Download the template of a calendar sheet.
      tags:
      - calendars
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/clock/:
    get:
      operationId: clock_retrieve
      description: 'The business clock. Only a sandbox''s can be moved: anywhere at
        first, then only forward.'
      tags:
      - clock
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Clock'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    put:
      operationId: clock_update
      description: |-
        The business clock. Only a sandbox's can be moved: anywhere at first, then only forward.

        Needs the role `admin`.
      tags:
      - clock
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClockMoveRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClockMoved'
          description: ''
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClockMoved'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/closed-months/:
    get:
      operationId: closed_months_list
      description: Accounting months whose figures are fixed. They are closed in order,
        and for good.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - closed-months
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClosedAccountingMonthPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: closed_months_create
      description: |-
        Accounting months whose figures are fixed. They are closed in order, and for good.

        Needs the role `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - closed-months
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccountingMonthRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/closes/:
    post:
      operationId: closes_create
      description: |-
        Rates open days under the latest assertion, estimates gaps, and fixes their horizons.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - closes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCloseRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/closes/preview/:
    post:
      operationId: closes_preview_create
      description: |-
        Counts what the same close would do now, and changes nothing.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - closes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCloseRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClosePreview'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/contracts/:
    get:
      operationId: contracts_list
      description: List contracts, by site and first day.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Plan
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - contracts
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContractPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: contracts_create
      description: |-
        Put a site on a plan. Without a `customer` it keeps its own.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - contracts
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewContractRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/customers/:
    get:
      operationId: customers_list
      description: List customers. One is created with its first site or when it moves
        in.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - customers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomerPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/customers/{code}/:
    get:
      operationId: customers_retrieve
      description: Show a customer's contact details, which stand outside every horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - customers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionedCustomer'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    patch:
      operationId: customers_partial_update
      description: |-
        Show a customer's contact details, which stand outside every horizon.

        Needs the role `billing_ops`.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - customers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedContactChangeRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VersionedCustomer'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/customers/{code}/timeline/:
    get:
      operationId: customers_timeline_retrieve
      description: 'A customer''s moves, invoices, notices and emails: the latest
        100 of each, newest first.'
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - customers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomerEvents'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/:
    get:
      operationId: deliveries_list
      description: Newest first. A feed sees only its own.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Reads from
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Reads to
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 280194cb8bc07733
          enum:
          - processed
          - received
          - refused
          - withdrawn
        description: |-
          * `received` - Received
          * `processed` - Processed
          * `refused` - Refused
          * `withdrawn` - Withdrawn
        allowEmptyValue: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: deliveries_create
      description: |-
        Delivers a file of up to 512 MB. The same delivery again answers with the first one's id.

        Or send JSON of up to 64 MB, with a list `reads` in place of `file`.

        Needs the role `analyst` or `feed`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - deliveries
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewDeliveryRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/:
    get:
      operationId: deliveries_retrieve
      description: Its state, its counts, and the cause if it was refused.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/file/:
    get:
      operationId: deliveries_file_retrieve
      description: The file, byte for byte as it arrived.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/first-rows/:
    get:
      operationId: deliveries_first_rows_retrieve
      description: What looks like the header, and a few rows below it, for mapping
        a source's `columns`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FirstRows'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/mapping/:
    post:
      operationId: deliveries_mapping_create
      description: |-
        Keeps a mapping for the source's files with these headers, and reads this one again.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ColumnMappingRequest'
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/mapping/preview/:
    post:
      operationId: deliveries_mapping_preview_create
      description: |-
        Shows what the file would give under a mapping, and stores nothing.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ColumnMappingRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MappingPreview'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/outranked/:
    get:
      operationId: deliveries_outranked_list
      description: List a delivery's reads that differ from the stored ones and lost,
        by meter point and day.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OutrankedReadPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/read-again/:
    post:
      operationId: deliveries_read_again_create
      description: |-
        Tries a refused file under its source's present settings. It keeps its time of arrival.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/register/:
    post:
      operationId: deliveries_register_create
      description: |-
        Creates the sites that its unmatched reads name. Jobs then take those reads up.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RegistrationRequest'
        required: true
      security:
      - token: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/reject-parked/:
    post:
      operationId: deliveries_reject_parked_create
      description: |-
        Rejects parked reads for good. The file is kept.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ParkedRejectionRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RejectedHalfHours'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/rejected/:
    get:
      operationId: deliveries_rejected_list
      description: The first 10,000 rejected half-hours, with their lines and causes.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RejectedLinePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/reread/:
    post:
      operationId: deliveries_reread_create
      description: |-
        Read a processed file again under its source's present settings, in place of this reading.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/sign-off/:
    post:
      operationId: deliveries_sign_off_create
      description: |-
        Records the metering agent's word that the data is sound, which a manifest needs.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignOffRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignOff'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/unmatched/:
    get:
      operationId: deliveries_unmatched_list
      description: Meter points whose reads still wait for a site.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnmatchedMeterPointPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/deliveries/{id}/withdraw/:
    post:
      operationId: deliveries_withdraw_create
      description: |-
        Take back all that a delivery brought. A manifest for its closed days may name either id.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/demo/export/:
    get:
      operationId: demo_export_retrieve
      description: 'Only in the demo: the faulty pipeline''s rated intervals for 8
        June, to be audited.'
      tags:
      - demo
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/direction-corrections/:
    post:
      operationId: direction_corrections_create
      description: |-
        Correct the direction of a meter point, on all its days.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - direction-corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RightDirectionRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-corrections/:
    get:
      operationId: earlier_corrections_list
      description: List the corrections to days before `bills_from`, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: f0f6d006e349d908
          enum:
          - adjusted
          - dismissed
          - open
        description: |-
          State

          * `open` - Open
          * `adjusted` - Adjusted
          * `dismissed` - Dismissed
        allowEmptyValue: true
      tags:
      - earlier-corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarlierCorrectionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-corrections/{id}/:
    get:
      operationId: earlier_corrections_retrieve
      description: Show a correction to days before `bills_from`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - earlier-corrections
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarlierCorrection'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-corrections/{id}/adjust/:
    post:
      operationId: earlier_corrections_adjust_create
      description: |-
        Turn a correction into an adjustment, which goes on the customer's next invoice.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - earlier-corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarlierCorrection'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-corrections/{id}/dismiss/:
    post:
      operationId: earlier_corrections_dismiss_create
      description: |-
        Leave a correction unbilled.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - earlier-corrections
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarlierCorrection'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-notices/:
    get:
      operationId: earlier_notices_list
      description: List the notices that an old system sent.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      - in: query
        name: still_to_move
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - earlier-notices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EarlierNoticePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: earlier_notices_create
      description: |-
        Load a sheet with `site` and `sent_on`, and optionally `effective_on` and `reference`.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - earlier-notices
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SheetOfNoticesRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LoadedNotices'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/earlier-notices/{id}/remove/:
    post:
      operationId: earlier_notices_remove_create
      description: |-
        Remove one that was loaded by mistake.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - earlier-notices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RemovedNotice'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/eligibility-runs/:
    get:
      operationId: eligibility_runs_list
      description: Eligibility runs, newest first. A dry run records its findings
        and gives no notice.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - eligibility-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EligibilityRunPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: eligibility_runs_create
      description: |-
        Eligibility runs, newest first. A dry run records its findings and gives no notice.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - eligibility-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEligibilityRunRequest'
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/eligibility-runs/{id}/:
    get:
      operationId: eligibility_runs_retrieve
      description: A run and its counts.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - eligibility-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EligibilityRun'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/eligibility-runs/{id}/findings/:
    get:
      operationId: eligibility_runs_findings_list
      description: The sites that a run found above their threshold, highest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: outcome
        schema:
          type: string
          x-spec-enum-id: aaa2b5cdd16b6a4c
          enum:
          - has_notice
          - held
          - no_customer
          - notice
          - told_before
        description: |-
          * `notice` - Gets a notice
          * `held` - On hold
          * `has_notice` - Has a live notice
          * `told_before` - Told by the old system
          * `no_customer` - Has no customer
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - eligibility-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EligibilityFindingPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/events/:
    get:
      operationId: events_list
      description: What has happened, oldest first. Ask `after` the last number seen,
        and none is missed.
      parameters:
      - in: query
        name: after
        schema:
          type: integer
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: type
        schema:
          type: array
          items:
            type: string
            enum:
            - credit_note.issued
            - finding.raised
            - invoice.issued
            - job.failed
            - manifest.published
            - notice.retracted
            - notice.sent
            - submission.made
        description: |-
          * `invoice.issued` - An invoice is issued
          * `credit_note.issued` - A credit note is issued
          * `notice.sent` - A notice is sent
          * `notice.retracted` - A notice is retracted
          * `manifest.published` - A manifest is published
          * `finding.raised` - Validation raises a finding
          * `submission.made` - A market submission is made
          * `job.failed` - A job fails
        explode: true
        style: form
        allowEmptyValue: true
      tags:
      - events
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/final-bills/:
    post:
      operationId: final_bills_create
      description: |-
        Bills a customer who has left, without waiting for the monthly run.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - final-bills
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFinalBillRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FinalBill'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/home/:
    get:
      operationId: home_retrieve
      description: What waits on people, and the deadlines beside the work that would
        miss them.
      tags:
      - home
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Home'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-checks/:
    get:
      operationId: invoice_checks_retrieve
      description: Show how each check is set.
      tags:
      - invoice-checks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceCheckList'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-checks/{rule}/:
    put:
      operationId: invoice_checks_update
      description: |-
        Set a check to be off, to warn or to hold.

        Needs the role `billing_lead`.
      parameters:
      - in: path
        name: rule
        schema:
          type: string
        required: true
      tags:
      - invoice-checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvoiceCheckSettingRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceCheck'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-holds/:
    get:
      operationId: invoice_holds_list
      description: While a site is on hold, nothing is issued for it.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: released
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      tags:
      - invoice-holds
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceHoldPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: invoice_holds_create
      description: |-
        While a site is on hold, nothing is issued for it.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - invoice-holds
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewInvoiceHoldRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceHold'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-holds/{id}/release/:
    post:
      operationId: invoice_holds_release_create
      description: |-
        Ends a hold, and tries at once whatever waited for it.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - invoice-holds
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-reviews/:
    get:
      operationId: invoice_reviews_list
      description: List the invoices that a check warned of or holds, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: rule
        schema:
          type: string
          enum:
          - estimated
          - large
          - unusual
        description: |-
          Check

          * `unusual` - Far from the site's earlier bills
          * `large` - A large total
          * `estimated` - Mostly estimated
        allowEmptyValue: true
      - in: query
        name: run
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 5ff05d5f9b6651cb
          enum:
          - dry_run
          - on_hold
          - released
          - warned
        description: |-
          * `on_hold` - On Hold
          * `released` - Released
          * `warned` - Warned
          * `dry_run` - Dry Run
        allowEmptyValue: true
      tags:
      - invoice-reviews
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceReviewPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-reviews/{id}/:
    get:
      operationId: invoice_reviews_retrieve
      description: Show what the checks found on one invoice.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - invoice-reviews
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoiceReview'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoice-reviews/{id}/release/:
    post:
      operationId: invoice_reviews_release_create
      description: |-
        Release an invoice that is on hold, at exactly this total.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - invoice-reviews
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvoiceReleaseRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/:
    get:
      operationId: invoices_list
      description: Invoices and credit notes, in the order of their numbers.
      parameters:
      - in: query
        name: by_post
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - in: query
        name: estimated
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: issued_from
        schema:
          type: string
          format: date
        description: Issued from
        allowEmptyValue: true
      - in: query
        name: issued_until
        schema:
          type: string
          format: date
        description: Issued until
        allowEmptyValue: true
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: f4501f8abca77141
          enum:
          - credit_note
          - invoice
        description: |-
          Kind

          * `invoice` - Invoice
          * `credit_note` - Credit note
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Customer name
        allowEmptyValue: true
      - in: query
        name: run
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      - in: query
        name: standing
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InvoicePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/:
    get:
      operationId: invoices_retrieve
      description: An invoice or credit note.
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Invoice'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/correction/:
    get:
      operationId: invoices_correction_retrieve
      description: How a replacement differs from the invoice before it, and why.
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Correction'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/lines/{position}/days/:
    get:
      operationId: invoices_lines_days_list
      description: The days behind a line, as they were billed. Lines count from 1.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: path
        name: position
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BilledDayPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/lines/{position}/days/{day}/:
    get:
      operationId: invoices_lines_half_hours_list
      description: The half-hours behind one day of a line, each with its price and
        amount.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      - in: path
        name: number
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: path
        name: position
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BilledHalfHourPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/pdf/:
    get:
      operationId: invoices_pdf_retrieve
      description: The PDF that the customer gets.
      parameters:
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/{number}/send/:
    post:
      operationId: invoices_send_create
      description: |-
        Emails it, as it was issued, to the customer's present address.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: number
        schema:
          type: integer
        required: true
      tags:
      - invoices
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/QueuedInvoiceMail'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/invoices/posted/:
    post:
      operationId: invoices_posted_create
      description: |-
        Records invoices and credit notes as posted. Saying so again changes nothing.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - invoices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InvoicesToPostRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostedInvoices'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/jobs/:
    get:
      operationId: jobs_list
      description: Newest first. A feed sees only the jobs that it started.
      parameters:
      - in: query
        name: active
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: d4f089021d4adb6a
          enum:
          - done
          - failed
          - queued
          - running
        description: |-
          * `queued` - Queued
          * `running` - Running
          * `done` - Done
          * `failed` - Failed
        allowEmptyValue: true
      tags:
      - jobs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/jobs/{id}/:
    get:
      operationId: jobs_retrieve
      description: A job's state and progress, and its cause if it failed.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/jobs/{id}/retry/:
    post:
      operationId: jobs_retry_create
      description: |-
        Queues a failed job's failed steps again.

        Needs the role `admin` or `analyst` or `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - jobs
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/journal/:
    get:
      operationId: journal_list
      description: Every issued document as balanced entries, in order of number.
      parameters:
      - in: query
        name: account
        schema:
          type: string
          x-spec-enum-id: 1ce68eecc2081417
          enum:
          - adjustments
          - billed
          - receivables
          - revenue
          - tax
          - written_off
        description: |-
          Account

          * `receivables` - Receivables
          * `tax` - Tax
          * `revenue` - Revenue
          * `adjustments` - Adjustments
          * `written_off` - Written off
          * `billed` - Billed (all but receivables and tax)
        allowEmptyValue: true
      - in: query
        name: charge
        schema:
          type: string
        description: Charge
        allowEmptyValue: true
      - in: query
        name: correction
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: document
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: estimated
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Plan
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - journal
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JournalEntryPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/journal/totals/:
    get:
      operationId: journal_totals_list
      description: The journal added up by day, account and code.
      parameters:
      - in: query
        name: account
        schema:
          type: string
          x-spec-enum-id: 1ce68eecc2081417
          enum:
          - adjustments
          - billed
          - receivables
          - revenue
          - tax
          - written_off
        description: |-
          Account

          * `receivables` - Receivables
          * `tax` - Tax
          * `revenue` - Revenue
          * `adjustments` - Adjustments
          * `written_off` - Written off
          * `billed` - Billed (all but receivables and tax)
        allowEmptyValue: true
      - in: query
        name: charge
        schema:
          type: string
        description: Charge
        allowEmptyValue: true
      - in: query
        name: correction
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: document
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: estimated
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Plan
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - journal
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JournalTotalPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/letter-batches/:
    get:
      operationId: letter_batches_list
      description: Batches of letters, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - letter-batches
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LetterBatchPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: letter_batches_create
      description: |-
        Prints up to 200 of the letters that wait, as one PDF.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - letter-batches
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LetterBatch'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/letter-batches/{id}/cancel/:
    post:
      operationId: letter_batches_cancel_create
      description: |-
        Puts the batch's letters back, to be printed again.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - letter-batches
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LetterBatch'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/letter-batches/{id}/pdf/:
    get:
      operationId: letter_batches_pdf_retrieve
      description: The batch's letters, until it is posted or cancelled.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - letter-batches
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/letter-batches/{id}/posted/:
    post:
      operationId: letter_batches_posted_create
      description: |-
        Marks every letter of the batch as posted.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - letter-batches
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LetterBatchPostingRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostedLetterBatch'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/links/:
    get:
      operationId: links_list
      description: List which site each meter point counts towards, by meter point
        and first day.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: meter_point
        schema:
          type: string
        description: Meter point
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - links
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: links_create
      description: |-
        Relink a meter point. A null site takes it out of use.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - links
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLinkRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/:
    get:
      operationId: manifests_list
      description: List the manifests, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Covers the day
        allowEmptyValue: true
      - in: query
        name: mode
        schema:
          type: string
          x-spec-enum-id: a99e0f1e9291fe23
          enum:
          - REPRODUCE
          - RESTATE
        description: |-
          * `REPRODUCE` - REPRODUCE
          * `RESTATE` - RESTATE
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 7f3e8235b79846c8
          enum:
          - awaiting_signatures
          - cancelled
          - draft
          - previewing
          - published
          - publishing
          - refused
          - stale
        description: |-
          * `draft` - Draft
          * `previewing` - Previewing
          * `awaiting_signatures` - Awaiting Signatures
          * `publishing` - Publishing
          * `published` - Published
          * `stale` - Stale
          * `refused` - Refused
          * `cancelled` - Cancelled
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: manifests_create
      description: |-
        Write a manifest and start its preview. Nothing changes until it is signed.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewManifestRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/:
    get:
      operationId: manifests_retrieve
      description: Show what a manifest asked for, and what its preview found.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Manifest'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/added-meter-points/:
    get:
      operationId: manifests_added_meter_points_list
      description: List the meter points that widening to whole site-days added to
        the scope.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AddedMeterPointPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/cancel/:
    post:
      operationId: manifests_cancel_create
      description: |-
        Cancel a manifest. For a draft, this declines its assertion on the closed days.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Manifest'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/choose/:
    post:
      operationId: manifests_choose_create
      description: |-
        Keep this one of a compared pair, and cancel its `alternative`.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Manifest'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/consequences/:
    get:
      operationId: manifests_consequences_retrieve
      description: Show the boundaries, totals, assertions, and the jobs that read
        the result next.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestConsequences'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/crossings/:
    get:
      operationId: manifests_crossings_list
      description: List the sites whose twelve-month peak crosses their threshold,
        either way.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestCrossingPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/differences/:
    get:
      operationId: manifests_differences_list
      description: List each site-day that changes, before and after.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteDayDifferencePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/differences/{site}/{day}/:
    get:
      operationId: manifests_differences_retrieve
      description: Show a changed site-day by the half-hour.
      parameters:
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: path
        name: site
        schema:
          type: string
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteDayDifferenceInFull'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/differences/csv/:
    get:
      operationId: manifests_differences_csv_retrieve
      description: Download every site-day that changes, as CSV.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/invoices/:
    get:
      operationId: manifests_invoices_list
      description: List the issued invoices that are credited and rebilled. Totals
        include tax.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestInvoicePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/notices/:
    get:
      operationId: manifests_notices_list
      description: List the live notices whose twelve months include a day with a
        changed peak.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestNoticePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/positions/:
    get:
      operationId: manifests_positions_list
      description: 'List the change to each submitted position: a revision or an unreconciled
        line.'
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: settled
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestPositionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/preview/:
    post:
      operationId: manifests_preview_create
      description: |-
        Preview a draft, stale or refused manifest. Earlier signatures no longer count.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/reestimate/:
    post:
      operationId: manifests_reestimate_create
      description: |-
        Write the manifest that remakes its outdated estimates. It replaces an undecided one.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/signatures/:
    post:
      operationId: manifests_signatures_create
      description: |-
        Sign a manifest. The last signature publishes it.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewManifestSignatureRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Manifest'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/undo/:
    get:
      operationId: manifests_undo_retrieve
      description: Show what a RESTATE must ask for in order to undo this one. Released
        reads stay.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestUndo'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/{id}/verification/:
    get:
      operationId: manifests_verification_retrieve
      description: List the checks that the stored rows passed. A failed check refuses
        the manifest.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - manifests
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VerificationReport'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/comparisons/:
    post:
      operationId: manifests_comparisons_create
      description: |-
        Preview one scope twice: REPRODUCE as rated, and RESTATE to the horizon.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewComparisonRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Compared'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/previews/:
    post:
      operationId: manifests_previews_create
      description: |-
        Preview several manifests. One that can't be previewed has a `refusal`.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ManifestsToPreviewRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestResults'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/manifests/signatures/:
    post:
      operationId: manifests_sign_several
      description: |-
        Sign several manifests, oldest first. One that can't be signed has a `refusal`.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - manifests
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ManifestsToSignRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestResults'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notice-errors/:
    get:
      operationId: notice_errors_list
      description: The register of notice errors, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: Entered from
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: Entered until
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: retraction
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: to_post
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - notice-errors
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticeErrorPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notice-errors/{id}/pdf/:
    get:
      operationId: notice_errors_pdf_retrieve
      description: The written retraction.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - notice-errors
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notice-errors/{id}/posted/:
    post:
      operationId: notice_errors_posted_create
      description: |-
        Records the written retraction as posted.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - notice-errors
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DayOfPostingRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticeError'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notices/:
    get:
      operationId: notices_list
      description: Newest first. `effective_on` is null until a notice has been sent.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: never_emailed
        schema:
          type: boolean
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: peak_day
        schema:
          type: string
          format: date
        description: Day of the peak
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Customer
        allowEmptyValue: true
      - in: query
        name: retraction
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: run
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: b7b29a70b58781f6
          enum:
          - pending
          - retracted
          - sent
          - void
        description: |-
          * `pending` - Pending
          * `sent` - Sent
          * `void` - Void
          * `retracted` - Retracted
        allowEmptyValue: true
      - in: query
        name: to_post
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - notices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notices/{id}/:
    get:
      operationId: notices_retrieve
      description: A notice, with the half-hour and the snapshot that it cites.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - notices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notices/{id}/pdf/:
    get:
      operationId: notices_pdf_retrieve
      description: The notice as a letter. Until it has been sent, it is dated today.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - notices
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notices/{id}/withdraw/:
    post:
      operationId: notices_withdraw_create
      description: |-
        Voids a notice that has not gone.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - notices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/notices/posted/:
    post:
      operationId: notices_posted_create
      description: |-
        Records letters as posted. One that fails its last check comes back `void`.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - notices
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoticesToPostRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PostedNotices'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/omitted-sites/:
    get:
      operationId: omitted_sites_list
      description: Sites that had supply on a submitted day, and whose site-day is
        still not closed.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - omitted-sites
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OmittedSitePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outbox/:
    get:
      operationId: outbox_list
      description: The outbox, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: bbc5b080b9ad0518
          enum:
          - accepted
          - queued
          - refused
          - waiting
          - withdrawn
        description: |-
          * `queued` - Queued
          * `waiting` - Waiting
          * `accepted` - Sent
          * `refused` - Refused
          * `withdrawn` - Withdrawn
        allowEmptyValue: true
      tags:
      - outbox
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MailPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outbox/{id}/:
    get:
      operationId: outbox_retrieve
      description: An email, with the cause if it has not gone.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - outbox
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mail'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outbox/{id}/eml/:
    get:
      operationId: outbox_eml_retrieve
      description: The whole message with its attachments, as a .eml file.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - outbox
      security:
      - token: []
      responses:
        '200':
          content:
            message/rfc822:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outbox/{id}/retry/:
    post:
      operationId: outbox_retry_create
      description: |-
        Queues a refused or waiting email again.

        Needs the role `billing_ops` or `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - outbox
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outbox/retry-refused/:
    post:
      operationId: outbox_retry_refused_create
      description: |-
        Queues all refused and waiting email again.

        Needs the role `billing_ops` or `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - outbox
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outdated-deliveries/:
    get:
      operationId: outdated_deliveries_list
      description: List the files that an earlier release read, and that would now
        count differently.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - outdated-deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outdated-deliveries/keep/:
    post:
      operationId: outdated_deliveries_keep_create
      description: |-
        Keep those files as they were read, and stop listing them.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - outdated-deliveries
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/outdated-deliveries/reread/:
    post:
      operationId: outdated_deliveries_reread_create
      description: |-
        Read again every file that would now count differently.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - outdated-deliveries
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveriesReadAgain'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parallel-runs/:
    get:
      operationId: parallel_runs_list
      description: List the parallel runs, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - parallel-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ParallelRunPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: parallel_runs_create
      description: |-
        Price the periods in a sheet of another system's invoices. Nothing is issued.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - parallel-runs
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewParallelRunRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parallel-runs/{id}/:
    get:
      operationId: parallel_runs_retrieve
      description: Show a run, with the share that agrees and the differences by size
        and cause.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - parallel-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ParallelRunInFull'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parallel-runs/{id}/again/:
    post:
      operationId: parallel_runs_again_create
      description: |-
        Compare the same old invoices with Larkspur's figures as they now are, in a new run.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - parallel-runs
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parallel-runs/{id}/bills/:
    get:
      operationId: parallel_runs_bills_list
      description: List a run's bills, the largest difference first.
      parameters:
      - in: query
        name: cause
        schema:
          type: string
          x-spec-enum-id: 990536b6ccd14f37
          enum:
          - days
          - energy
          - estimates
          - one_charge
          - prices
          - rounding
          - tax
          - unknown
        description: |-
          Likely cause

          * `rounding` - Rounding
          * `days` - Different days
          * `energy` - Different kWh
          * `tax` - Tax alone
          * `one_charge` - One whole charge
          * `estimates` - Estimated reads
          * `prices` - Same kWh, different prices
          * `unknown` - Not known
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Plan
        allowEmptyValue: true
      - in: query
        name: result
        schema:
          type: string
          x-spec-enum-id: 93f13308d72bf7a3
          enum:
          - agrees
          - differs
          - not_closed
          - only_new
          - only_old
        description: |-
          Result

          * `agrees` - Agrees
          * `differs` - Differs
          * `only_old` - Old system only
          * `only_new` - Larkspur only
          * `not_closed` - Days not closed
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: size_band
        schema:
          type: integer
          maximum: 32767
          minimum: -32768
          nullable: true
          enum:
          - 0
          - 1
          - 2
          - 3
          - 4
        description: |-
          Size

          * `0` - 0.01 to 0.05
          * `1` - 0.06 to 1.00
          * `2` - 1.01 to 10.00
          * `3` - 10.01 to 100.00
          * `4` - Over 100.00
        allowEmptyValue: true
      tags:
      - parallel-runs
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparedBillPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parked-deliveries/:
    get:
      operationId: parked_deliveries_list
      description: Deliveries that have parked reads, oldest first, with the runs
        that would miss them.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: unsigned
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - parked-deliveries
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ParkedDeliveryPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/parked-reads/:
    get:
      operationId: parked_reads_list
      description: A row for each delivery, meter point and day that waits for a manifest.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: delivery
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: meter_point
        schema:
          type: string
        description: Meter point
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: why
        schema:
          type: integer
          x-spec-enum-id: 04c3903a7d268c47
          nullable: true
          enum:
          - 1
          - 2
          - 3
          - 4
        description: |-
          Why

          * `1` - It arrived after the allowed lateness
          * `2` - A boundary stands on its site-day
          * `3` - Its site-day was closed without this meter point
          * `4` - It corrects a closed day by hand
        allowEmptyValue: true
      tags:
      - parked-reads
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ParkedReadPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/placements/:
    get:
      operationId: placements_list
      description: List each site's market node, by site and first day.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - placements
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlacementPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: placements_create
      description: |-
        Move a site to another market node.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - placements
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlacementRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plan-comparisons/:
    get:
      operationId: plan_comparisons_list
      description: List the comparisons of plans, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - plan-comparisons
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparisonPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: plan_comparisons_create
      description: |-
        Price sites' closed days under other plans. This changes nothing.

        Needs the role `tariff` or `analyst` or `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - plan-comparisons
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlanComparisonRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plan-comparisons/{id}/:
    get:
      operationId: plan_comparisons_retrieve
      description: Show what was compared and, once its job is done, each plan's totals.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - plan-comparisons
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plan-comparisons/{id}/sites/:
    get:
      operationId: plan_comparisons_sites_list
      description: List each site under each plan. It answers 409 until the comparison's
        job is done.
      parameters:
      - in: query
        name: band
        schema:
          type: integer
          maximum: 32767
          minimum: -32768
          nullable: true
          enum:
          - -1
          - -2
          - -3
          - -4
          - 0
          - 1
          - 2
          - 3
          - 4
        description: |-
          Would pay

          * `-4` - Over 20% less
          * `-3` - 10–20% less
          * `-2` - 5–10% less
          * `-1` - Up to 5% less
          * `0` - The same
          * `1` - Up to 5% more
          * `2` - 5–10% more
          * `3` - 10–20% more
          * `4` - Over 20% more
        allowEmptyValue: true
      - in: query
        name: cheapest_plan
        schema:
          type: string
        description: Cheapest plan
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Priced on
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: unpriced
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - plan-comparisons
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparedSitePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plan-imports/:
    post:
      operationId: plan_imports_create
      description: |-
        Create a plan, or give a known one new charges, from a published file.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - plan-imports
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/NewPlanImportRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanImport'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plans/:
    get:
      operationId: plans_list
      description: List plans, as they stand today.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - plans
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: plans_create
      description: |-
        Create a plan, or give a known one new terms from a day on.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - plans
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPlanTermsRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/plans/{code}/:
    get:
      operationId: plans_retrieve
      description: Show all of a plan's terms, as they were known at a horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      tags:
      - plans
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanInFull'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-rises/:
    post:
      operationId: price_rises_create
      description: |-
        Raise the prices of many plans by a percentage, from one day, in one assertion.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - price-rises
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PriceRiseRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-series/:
    get:
      operationId: price_series_list
      description: List the price series, and the days that each covers.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - price-series
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceSeriesPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-series/{code}/days/:
    get:
      operationId: price_series_days_list
      description: List a series' days as they were known at a horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
          default: '1990-01-01'
        allowEmptyValue: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
          default: '2099-12-31'
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - price-series
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeriesDayPageAtHorizon'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-series/{code}/export/:
    get:
      operationId: price_series_export_retrieve
      description: Download a series as a sheet that can be edited and loaded again.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
          default: '1990-01-01'
        allowEmptyValue: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
          default: '2099-12-31'
        allowEmptyValue: true
      tags:
      - price-series
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-series/{code}/sheets/:
    get:
      operationId: price_series_sheets_list
      description: List the sheets that were loaded into a series.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - price-series
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeptSheetPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: price_series_sheets_create
      description: |-
        Add or revise prices from a sheet. A new code creates the series.

        Needs the role `tariff`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - price-series
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SheetOfPricesRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/price-series/{code}/sheets/{id}/file/:
    get:
      operationId: price_series_sheets_file_retrieve
      description: Download a sheet of prices, byte for byte as it was loaded.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - price-series
      security:
      - token: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/rated-intervals/:
    get:
      operationId: rated_intervals_list
      description: A meter point's day as `rated-interval.v3` records, one for each
        half-hour with a read.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: meter_point
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: snapshot
        schema:
          type: integer
          minimum: 0
        description: Else the latest.
        allowEmptyValue: true
      tags:
      - rated-intervals
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatedIntervalPageAtSnapshot'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-checks/:
    post:
      operationId: read_checks_create
      description: |-
        Runs the rules, as they are set now, over the stored reads of these days.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - read-checks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReadCheckRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/:
    get:
      operationId: read_findings_list
      description: What validation found, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: delivery
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: holds
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: meter_point
        schema:
          type: string
        description: Meter point
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: rule
        schema:
          type: string
          enum:
          - estimated
          - gross_spike
          - meter_change
          - never_read
          - running_total
          - silent
          - spike
          - stuck
          - taken_back
          - zeros
        description: |-
          Rule

          * `gross_spike` - Gross spike
          * `spike` - Spike
          * `running_total` - Running total
          * `zeros` - Run of zeros
          * `stuck` - Stuck value
          * `estimated` - Estimated by the source
          * `silent` - Estimated for too long
          * `never_read` - Never read
          * `meter_change` - Meter change
          * `taken_back` - Taken back
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 0bf6ae39c261cc92
          enum:
          - accepted
          - open
          - resolved
        description: |-
          State

          * `open` - Open
          * `accepted` - Accepted
          * `resolved` - Resolved
        allowEmptyValue: true
      tags:
      - read-findings
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadFindingPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/{id}/:
    get:
      operationId: read_findings_retrieve
      description: A finding, and who closed it.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - read-findings
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadFinding'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/{id}/accept/:
    post:
      operationId: read_findings_accept_create
      description: |-
        Records that the reads are right as they stand, which ends any hold on them.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - read-findings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadFinding'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/accept/:
    post:
      operationId: read_findings_accept_several
      description: |-
        Accepts all of these findings, or none.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - read-findings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenReadFindingsRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedReadFindings'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/substitute/:
    post:
      operationId: read_findings_substitute_create
      description: |-
        Puts substitutes in the flagged half-hours. Those of closed days wait for a manifest.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - read-findings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FindingSubstitutesRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedReadFindings'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/read-findings/withdraw/:
    post:
      operationId: read_findings_withdraw_create
      description: |-
        Withdraws the flagged half-hours. Those of closed days wait for a manifest.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - read-findings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenReadFindingsRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangedReadFindings'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/reconciliation/:
    get:
      operationId: reconciliation_list
      description: Each position that changed after it was settled. `flagged` means
        beyond the alarm.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: flagged
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - reconciliation
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReconciliationPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/reconciliation/never-sent/:
    get:
      operationId: reconciliation_never_sent_list
      description: Each last revision that was not sent before its window closed,
        and what was sent instead.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - reconciliation
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NeverSentPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/reconciliation/sites/:
    get:
      operationId: reconciliation_sites_list
      description: Every site-day that differs at all from what was settled, the largest
        first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - reconciliation
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DifferingSitePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retailer/:
    get:
      operationId: retailer_retrieve
      description: What documents say of the retailer. A change keeps whatever it
        leaves out.
      tags:
      - retailer
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RetailerDetails'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    patch:
      operationId: retailer_partial_update
      description: |-
        What documents say of the retailer. A change keeps whatever it leaves out.

        Needs the role `admin` or `billing_lead`.
      tags:
      - retailer
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/PatchedRetailerChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RetailerDetails'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retailer/specimen/:
    put:
      operationId: retailer_specimen_update
      description: |-
        Draw the first page of a made-up invoice with these changes, and save nothing.

        Needs the role `admin` or `billing_lead`.
      tags:
      - retailer
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/RetailerChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retractions/:
    get:
      operationId: retractions_list
      description: Newest first. Each needs the signatures of an analyst and a billing
        lead.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 1e0267248c745ba0
          enum:
          - awaiting_signatures
          - cancelled
          - completed
        description: |-
          * `awaiting_signatures` - Awaiting Signatures
          * `completed` - Completed
          * `cancelled` - Cancelled
        allowEmptyValue: true
      tags:
      - retractions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RetractionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: retractions_create
      description: |-
        Newest first. Each needs the signatures of an analyst and a billing lead.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - retractions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRetractionRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedRetraction'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retractions/{id}/:
    get:
      operationId: retractions_retrieve
      description: A retraction and its signatures.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - retractions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedRetraction'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retractions/{id}/cancel/:
    post:
      operationId: retractions_cancel_create
      description: |-
        Leaves the notices standing.

        Needs the role `billing_ops` or `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - retractions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedRetraction'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/retractions/{id}/signatures/:
    post:
      operationId: retractions_signatures_create
      description: |-
        The last signature retracts the notices, and removes their contracts.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - retractions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSignatureRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignedRetraction'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/revenue/:
    get:
      operationId: revenue_list
      description: What was posted in each accounting month, by plan and charge.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        description: The last of up to twelve. Else this month.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - revenue
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MonthRevenuePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/schedule/:
    get:
      operationId: schedule_retrieve
      description: The go-live day, and what comes next. Without a go-live day nothing
        runs by itself.
      tags:
      - schedule
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    put:
      operationId: schedule_update
      description: |-
        The go-live day, and what comes next. Without a go-live day nothing runs by itself.

        Needs the role `admin`.
      tags:
      - schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GoLiveRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/schedule/pass-over/:
    post:
      operationId: schedule_pass_over_create
      description: |-
        Lets the schedule go on past the failed run at which it has stopped.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduledRun'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/schedule/pause/:
    post:
      operationId: schedule_pause_create
      description: |-
        Starts no more runs until it is resumed. One that has started goes on to its end.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReasonRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/schedule/resume/:
    post:
      operationId: schedule_resume_create
      description: |-
        Ends the pause. The schedule catches up what it missed.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - schedule
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DryRunRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Schedule'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/schedule/runs/:
    get:
      operationId: schedule_runs_list
      description: What the schedule has started, newest first. `job` is null where
        there was nothing to do.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - schedule
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScheduledRunPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/search/:
    get:
      operationId: search_retrieve
      description: |-
        Sites, meter points and customers that hold the text, ten of each at most; and the invoice or
        notice with that number.
      parameters:
      - in: query
        name: q
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: true
      tags:
      - search
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hits'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/site-days/:
    get:
      operationId: site_days_list
      description: The revision of each site-day that stood at a snapshot, by day.
      parameters:
      - in: query
        name: closed
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: estimated
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: incomplete
        schema:
          type: boolean
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      - in: query
        name: snapshot
        schema:
          type: integer
          minimum: 0
        description: Else the latest.
        allowEmptyValue: true
      tags:
      - site-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteDayPageAtSnapshot'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/site-days/{site}/{day}/revisions/:
    get:
      operationId: site_days_revisions_list
      description: A site-day's revisions, oldest first, each with the figures that
        it replaced.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: path
        name: site
        schema:
          type: string
        required: true
      - in: query
        name: snapshot
        schema:
          type: integer
          minimum: 0
        description: Else the latest.
        allowEmptyValue: true
      tags:
      - site-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteDayRevisionPageAtSnapshot'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/:
    get:
      operationId: sites_list
      description: List sites, as they stand today.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - in: query
        name: occupied
        schema:
          type: boolean
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: plan
        schema:
          type: string
        description: Plan
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Site or customer
        allowEmptyValue: true
      - in: query
        name: supplied
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - sites
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SitePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/:
    get:
      operationId: sites_retrieve
      description: Show a site on one day, as it was known at a horizon.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Today, if left out.
        allowEmptyValue: true
      - in: query
        name: horizon
        schema:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        description: An assertion or an instant; else the latest.
        allowEmptyValue: true
      tags:
      - sites
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteOnDay'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    patch:
      operationId: sites_partial_update
      description: |-
        Change a site's supply address, or the first day that Larkspur bills.

        Needs the role `billing_ops`.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSiteChangeRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SiteOnDay'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/billing-cycle/:
    post:
      operationId: sites_billing_cycle_create
      description: |-
        Bill a site on another cycle from a day on.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBillingCycleRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/end-supply/:
    post:
      operationId: sites_end_supply_create
      description: |-
        End supply. The site has no site-days after the last day.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DepartureRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/meter-points/:
    post:
      operationId: sites_meter_points_create
      description: |-
        Add a new meter point to a site.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MeterPointToAddRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/move-in/:
    post:
      operationId: sites_move_in_create
      description: |-
        Move a customer in. Whoever was there leaves the day before.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ArrivalRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/move-out/:
    post:
      operationId: sites_move_out_create
      description: |-
        Move the customer out. The site stays supplied.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DepartureRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/other-plans/:
    get:
      operationId: sites_other_plans_retrieve
      description: Show what a site's last year of closed days would have cost on
        other plans, with tax.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sites
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alternatives'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/{code}/reads/:
    get:
      operationId: sites_reads_retrieve
      description: The reads that now count for a site, estimates included, as a CSV
        or NEM12 file.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - in: query
        name: file_format
        schema:
          enum:
          - csv
          - nem12
          type: string
          x-spec-enum-id: b837b4a01132aecb
          default: csv
          minLength: 1
        description: |-
          * `csv` - csv
          * `nem12` - nem12
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        required: true
      tags:
      - sites
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/bulk/:
    post:
      operationId: sites_bulk_create
      description: |-
        Add sites with their customers and meter points, all or nothing.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - sites
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SitesToAddRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sites/bulk/sheet/:
    get:
      operationId: sites_bulk_sheet_retrieve
      description: Download the template of a sheet of sites.
      tags:
      - sites
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: sites_bulk_sheet_create
      description: |-
        Add the sites of a sheet, all or nothing. `errors` is by line.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - sites
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/AssertingUploadRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Asserted'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sources/:
    get:
      operationId: sources_list
      description: Where reads come from, and how each one's files are read.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      tags:
      - sources
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourcePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: sources_create
      description: |-
        Where reads come from, and how each one's files are read.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - sources
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SourceRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sources/{code}/:
    get:
      operationId: sources_retrieve
      description: New settings apply to deliveries that arrive, or are read again,
        from now on.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sources
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    patch:
      operationId: sources_partial_update
      description: |-
        New settings apply to deliveries that arrive, or are read again, from now on.

        Needs the role `analyst`.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sources
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedSourceChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Source'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sources/{code}/delays/:
    get:
      operationId: sources_delays_retrieve
      description: How long after their day's end its reads came, and how many an
        allowance makes late.
      parameters:
      - in: query
        name: allowed_lateness_hours
        schema:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        allowEmptyValue: true
      - in: path
        name: code
        schema:
          type: string
        required: true
      tags:
      - sources
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SourceDelays'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/sources/{code}/silent/:
    get:
      operationId: sources_silent_list
      description: Meter points in use whose reads from this source are overdue, longest
        first.
      parameters:
      - in: path
        name: code
        schema:
          type: string
        required: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - sources
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SilentMeterPointPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/standing-authorisations/:
    get:
      operationId: standing_authorisations_list
      description: List the standing authorisations, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: kind
        schema:
          type: string
          x-spec-enum-id: 035436bac26cbf16
          enum:
          - contracts
          - late_reads
        description: |-
          * `late_reads` - Late reads from one source
          * `contracts` - Changes of contract
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 672bd01ec312a43a
          enum:
          - active
          - awaiting_signatures
          - revoked
        description: |-
          * `awaiting_signatures` - Awaiting Signatures
          * `active` - Active
          * `revoked` - Revoked
        allowEmptyValue: true
      tags:
      - standing-authorisations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuthorisationPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: standing_authorisations_create
      description: |-
        Propose a standing authorisation. It covers nothing until it is signed.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - standing-authorisations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAuthorisationRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Authorisation'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/standing-authorisations/{id}/:
    get:
      operationId: standing_authorisations_retrieve
      description: Show an authorisation's terms, its signatures, and the totals of
        what it has published.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - standing-authorisations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Authorisation'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/standing-authorisations/{id}/manifests/:
    get:
      operationId: standing_authorisations_manifests_list
      description: List the manifests that an authorisation has published, newest
        first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Covers the day
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - in: query
        name: mode
        schema:
          type: string
          x-spec-enum-id: a99e0f1e9291fe23
          enum:
          - REPRODUCE
          - RESTATE
        description: |-
          * `REPRODUCE` - REPRODUCE
          * `RESTATE` - RESTATE
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 7f3e8235b79846c8
          enum:
          - awaiting_signatures
          - cancelled
          - draft
          - previewing
          - published
          - publishing
          - refused
          - stale
        description: |-
          * `draft` - Draft
          * `previewing` - Previewing
          * `awaiting_signatures` - Awaiting Signatures
          * `publishing` - Publishing
          * `published` - Published
          * `stale` - Stale
          * `refused` - Refused
          * `cancelled` - Cancelled
        allowEmptyValue: true
      tags:
      - standing-authorisations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ManifestPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/standing-authorisations/{id}/revoke/:
    post:
      operationId: standing_authorisations_revoke_create
      description: |-
        End it. What it has published stays.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - standing-authorisations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RevocationRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Authorisation'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/standing-authorisations/{id}/signatures/:
    post:
      operationId: standing_authorisations_signatures_create
      description: |-
        Sign it. The last signature puts it in force, also for what is already waiting.

        Needs the role `analyst` or `billing_lead`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - standing-authorisations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSignatureRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Authorisation'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/statement-customers/:
    get:
      operationId: statement_customers_list
      description: The customers who get one statement from each bill run.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - statement-customers
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementCustomerPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: statement_customers_create
      description: |-
        The customers who get one statement from each bill run.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - statement-customers
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StatementChoiceRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementChoice'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/statements/:
    get:
      operationId: statements_list
      description: Each covers what one bill run issued to one customer.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: run
        schema:
          type: integer
        allowEmptyValue: true
      tags:
      - statements
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatementPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/statements/{id}/:
    get:
      operationId: statements_retrieve
      description: A statement.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - statements
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statement'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/statements/{id}/pdf/:
    get:
      operationId: statements_pdf_retrieve
      description: The PDF that the customer gets.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - statements
      security:
      - token: []
      responses:
        '200':
          content:
            application/pdf:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/streams/:
    get:
      operationId: streams_list
      description: How far each partition of each Kafka topic has been stored.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: topic
        schema:
          type: string
        description: Topic
        allowEmptyValue: true
      tags:
      - streams
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamPartitionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/streams/bad-messages/:
    get:
      operationId: streams_bad_messages_list
      description: Messages that could not be read, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: open
        schema:
          type: boolean
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: partition
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Cause
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: topic
        schema:
          type: string
        description: Topic
        allowEmptyValue: true
      tags:
      - streams
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BadMessagePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/streams/bad-messages/{id}/file/:
    get:
      operationId: streams_bad_messages_file_retrieve
      description: The message's value, byte for byte.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - streams
      security:
      - token: []
      responses:
        '200':
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/streams/bad-messages/dismiss/:
    post:
      operationId: streams_bad_messages_dismiss_create
      description: |-
        Takes bad messages off Home. They are kept.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - streams
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MessagesToDismissRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DismissedMessages'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/streams/batches/:
    get:
      operationId: streams_batches_list
      description: The offsets that each delivery holds, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: delivery
        schema:
          type: integer
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: partition
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: source
        schema:
          type: string
        description: Source
        allowEmptyValue: true
      - in: query
        name: topic
        schema:
          type: string
        description: Topic
        allowEmptyValue: true
      tags:
      - streams
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StreamBatchPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submission-runs/:
    post:
      operationId: submission_runs_create
      description: |-
        Submits the days that have a closed site-day and were not submitted before.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - submission-runs
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSubmissionRunRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submissions/:
    get:
      operationId: submissions_list
      description: Every revision of every position, by day, node and revision.
      parameters:
      - in: query
        name: awaiting_receipt
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: to_send
        schema:
          type: boolean
        allowEmptyValue: true
      tags:
      - submissions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubmissionPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submissions/{id}/:
    get:
      operationId: submissions_retrieve
      description: A node's whole position for a day.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - submissions
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submissions/{id}/file/:
    get:
      operationId: submissions_file_retrieve
      description: The file to send.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - submissions
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submissions/{id}/receipt/:
    post:
      operationId: submissions_receipt_create
      description: |-
        Records the market operator's receipt. The same one again changes nothing.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - submissions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReceiptRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submissions/sent/:
    post:
      operationId: submissions_sent_create
      description: |-
        Records that the files went to the market operator. Saying so again changes nothing.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - submissions
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ChosenSubmissionsRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SentSubmissions'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submitted-days/:
    get:
      operationId: submitted_days_list
      description: The days that went to the market, and when each one's window closes.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - submitted-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubmittedDayPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submitted-days/{day}/file/:
    get:
      operationId: submitted_days_file_retrieve
      description: The file to send, with the last revision of every node.
      parameters:
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      tags:
      - submitted-days
      security:
      - token: []
      responses:
        '200':
          content:
            text/csv:
              schema:
                type: string
                format: binary
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/submitted-days/{day}/runs/:
    get:
      operationId: submitted_days_runs_retrieve
      description: The position that each of the market's runs took of the day, by
        run and node.
      parameters:
      - in: path
        name: day
        schema:
          type: string
          format: date
        required: true
      tags:
      - submitted-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RunPositions'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/substitutes/:
    post:
      operationId: substitutes_create
      description: |-
        Enter final substitutes for some half-hours of a meter point.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - substitutes
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSubstitutesRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/tokens/:
    get:
      operationId: tokens_list
      parameters:
      - in: query
        name: active
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: user
        schema:
          type: string
        description: User
        allowEmptyValue: true
      tags:
      - tokens
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: tokens_create
      description: |-
        Issues a token that acts as the named user.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - tokens
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTokenRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/tokens/{id}/revoke/:
    post:
      operationId: tokens_revoke_create
      description: Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - tokens
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/unbilled/:
    get:
      operationId: unbilled_retrieve
      description: Unbilled revenue at the end of a day. For thousands of sites, start
        a valuation instead.
      parameters:
      - in: query
        name: day
        schema:
          type: string
          format: date
        required: true
      - in: query
        name: snapshot
        schema:
          type: integer
          minimum: 0
        description: Else the latest.
        allowEmptyValue: true
      tags:
      - unbilled
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnbilledRevenue'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/unbilled-days/:
    get:
      operationId: unbilled_days_list
      description: Supplied days that no invoice covers, in months whose bills have
        been run.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      tags:
      - unbilled-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnbilledDaysPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/unbilled-days/bill/:
    post:
      operationId: unbilled_days_bill_create
      description: |-
        Closes the days that are listed as unbilled, and then bills them.

        Needs the role `billing_ops` or `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - unbilled-days
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DaysToBillRequest'
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/unrated-site-days/:
    get:
      operationId: unrated_site_days_list
      description: Site-days that can't be computed. Each is tried again after whatever
        could fix it.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: delivery
        schema:
          type: integer
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: obstacle
        schema:
          type: integer
          x-spec-enum-id: 5ccac88f7d8e97e2
          enum:
          - 1
          - 2
          - 3
          - 4
          - 5
          - 6
        description: |-
          Cause

          * `1` - Its plan has no terms for that day
          * `2` - Its calendar has no row for that day
          * `3` - Its decisions cite more than one calendar, plan or contract version
          * `4` - One of its meter points already counts in another site's day
          * `5` - Its load is beyond the 9 GW that a peak can hold
          * `6` - A price series of its plan has no prices for that day
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - unrated-site-days
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnratedSiteDayPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/unreconciled-lines/:
    get:
      operationId: unreconciled_lines_list
      description: What each publication changed in a settled position, oldest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: day
        schema:
          type: string
          format: date
        description: Day
        allowEmptyValue: true
      - in: query
        name: first_day
        schema:
          type: string
          format: date
        description: From
        allowEmptyValue: true
      - in: query
        name: last_day
        schema:
          type: string
          format: date
        description: To
        allowEmptyValue: true
      - in: query
        name: node
        schema:
          type: string
        description: Node
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - unreconciled-lines
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnreconciledLinePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/:
    get:
      operationId: users_list
      parameters:
      - in: query
        name: active
        schema:
          type: boolean
        allowEmptyValue: true
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: q
        schema:
          type: string
        description: Search
        allowEmptyValue: true
      - in: query
        name: role
        schema:
          type: string
          enum:
          - admin
          - analyst
          - auditor
          - billing_lead
          - billing_ops
          - feed
          - tariff
        description: |-
          Role

          * `tariff` - Tariff staff
          * `analyst` - Settlement analyst
          * `billing_ops` - Billing ops
          * `billing_lead` - Billing lead
          * `feed` - Feed
          * `auditor` - Auditor
          * `admin` - Admin
        allowEmptyValue: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UserPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: users_create
      description: |-
        Adds a user. Without a password they can only use tokens or single sign-on.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewUserRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/:
    get:
      operationId: users_retrieve
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    put:
      operationId: users_update
      description: Needs the role `admin`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UserEditRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/deactivate/:
    post:
      operationId: users_deactivate_create
      description: |-
        Ends the user's sessions, removes their password and revokes their tokens.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/identity/:
    get:
      operationId: users_identity_retrieve
      description: The identity at the OpenID provider that signs in as this user.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkedIdentity'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    put:
      operationId: users_identity_update
      description: |-
        Links an identity, in place of any other.

        Needs the role `admin`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewIdentityRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkedIdentity'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    delete:
      operationId: users_identity_destroy
      description: |-
        Unlinks it, and ends the sessions that it opened.

        Needs the role `admin`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/password/:
    post:
      operationId: users_password_create
      description: |-
        Sets a new password, and ends the user's sessions.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/reactivate/:
    post:
      operationId: users_reactivate_create
      description: Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/users/{id}/remove-totp/:
    post:
      operationId: users_remove_totp_create
      description: |-
        Removes the user's authenticator app and recovery codes.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - users
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/validation-rules/:
    get:
      operationId: validation_rules_retrieve
      description: Every rule, with its mode and limits.
      tags:
      - validation-rules
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidationRules'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/validation-rules/{rule}/:
    put:
      operationId: validation_rules_update
      description: |-
        Sets a rule. Limits that are left out stay as they are.

        Needs the role `analyst`.
      parameters:
      - in: path
        name: rule
        schema:
          type: string
        required: true
      tags:
      - validation-rules
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValidationRuleEditRequest'
        required: true
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidationRule'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/valuations/:
    get:
      operationId: valuations_list
      description: Unbilled revenue that workers have valued, and kept customer by
        customer.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - valuations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeptValuationPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: valuations_create
      description: |-
        Unbilled revenue that workers have valued, and kept customer by customer.

        Needs the role `billing_ops` or `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - valuations
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DayAndSnapshotRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/valuations/{id}/:
    get:
      operationId: valuations_retrieve
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - valuations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeptValuation'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/valuations/{id}/amounts/:
    get:
      operationId: valuations_amounts_list
      description: A valuation's amount for each site and customer.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site
        allowEmptyValue: true
      tags:
      - valuations
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomersUnbilledRevenuePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/verifications/:
    get:
      operationId: verifications_list
      description: List the verifications, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - verifications
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VerificationPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: verifications_create
      description: |-
        Recompute everything that is stored, and name what differs. It changes nothing.

        Needs the role `analyst` or `auditor` or `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - verifications
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/verifications/{id}/:
    get:
      operationId: verifications_retrieve
      description: Show a verification, with each difference as a sentence.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - verifications
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VerificationInFull'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/waiting-invoices/:
    get:
      operationId: waiting_invoices_list
      description: Invoices that can't go yet, each with the reason found at its last
        try.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: customer
        schema:
          type: string
        description: Customer code
        allowEmptyValue: true
      - in: query
        name: month
        schema:
          type: string
          pattern: ^[0-9]{4}-[0-9]{2}$
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: reason
        schema:
          type: string
          x-spec-enum-id: 31775cee1e407c93
          enum:
          - finding
          - held
          - review
          - unclosed
          - undecided
        description: |-
          Reason

          * `held` - Put on hold by billing ops
          * `finding` - A finding holds its reads
          * `undecided` - A manifest is undecided
          * `review` - A check holds it for review
          * `unclosed` - Days are not closed
        allowEmptyValue: true
      - in: query
        name: site
        schema:
          type: string
        description: Site code
        allowEmptyValue: true
      tags:
      - waiting-invoices
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WaitingInvoicePage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/waiting-invoices/retry/:
    post:
      operationId: waiting_invoices_retry_create
      description: |-
        Issues every waiting invoice that has nothing left to wait for.

        Needs the role `billing_ops`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - waiting-invoices
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Started'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/:
    get:
      operationId: webhooks_list
      description: The addresses to which events are posted.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: webhooks_create
      description: |-
        Adds one, which is sent the events of these types from now on.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhookRequest'
        required: true
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookSecret'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/{id}/:
    get:
      operationId: webhooks_retrieve
      description: Its settings, and how it is doing.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    patch:
      operationId: webhooks_partial_update
      description: |-
        Its settings, and how it is doing.

        Needs the role `admin`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PatchedWebhookChangesRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    delete:
      operationId: webhooks_destroy
      description: |-
        Removes it. What waits is not sent.

        Needs the role `admin`.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '204':
          description: No response body
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/{id}/attempts/:
    get:
      operationId: webhooks_attempts_list
      description: Each attempt to post to it, newest first.
      parameters:
      - name: cursor
        in: query
        schema:
          type: string
        description: Set by `next`.
        allowEmptyValue: true
      - in: query
        name: event
        schema:
          type: integer
        allowEmptyValue: true
      - in: path
        name: id
        schema:
          type: integer
        required: true
      - name: page_size
        in: query
        schema:
          type: integer
          minimum: 1
          default: 100
        description: A page holds at most 1000 results.
        allowEmptyValue: true
      - in: query
        name: state
        schema:
          type: string
          x-spec-enum-id: 99733768b07b9048
          enum:
          - delivered
          - failed
          - pending
        description: |-
          Message

          * `pending` - Pending
          * `delivered` - Delivered
          * `failed` - Failed
        allowEmptyValue: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookAttemptPage'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/{id}/replay/:
    post:
      operationId: webhooks_replay_create
      description: |-
        Sends messages again, under their first `webhook-id`.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookReplayRequest'
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookReplayed'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/{id}/secret/:
    get:
      operationId: webhooks_secret_retrieve
      description: Its signing secret, for admins only.
      parameters:
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookSecret'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
    post:
      operationId: webhooks_secret_create
      description: |-
        Makes a new secret. For 24 hours messages are signed with the old one too.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '200':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookSecret'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/webhooks/{id}/test/:
    post:
      operationId: webhooks_test_create
      description: |-
        Queues one message of the type `webhook.test`. Its result shows in `attempts/`.

        Needs the role `admin`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      - in: path
        name: id
        schema:
          type: integer
        required: true
      tags:
      - webhooks
      security:
      - token: []
      responses:
        '201':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookTest'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
  /api/v1/withdrawals/:
    post:
      operationId: withdrawals_create
      description: |-
        Take back a meter point's reads. They fall back to their earlier values, or are estimated.

        Needs the role `analyst`.
      parameters:
      - in: header
        name: Idempotency-Key
        schema:
          type: string
          maxLength: 255
        description: A repeat with the same key and body gets the first answer, and
          does nothing.
      tags:
      - withdrawals
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWithdrawalRequest'
        required: true
      security:
      - token: []
      responses:
        '202':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Made'
          description: ''
        '400':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The input is wrong. `errors` says where.
        '401':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The token is missing, expired or revoked.
        '403':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The caller's roles don't allow this.
        '404':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: Something that the request names doesn't exist.
        '409':
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
          description: The present state of things rules this out.
components:
  schemas:
    AccountingMonthRequest:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
      required:
      - month
    Activity:
      type: object
      properties:
        id:
          type: integer
        at:
          type: string
          format: date-time
        actor:
          type: string
          readOnly: true
          nullable: true
        action:
          type: string
        text:
          type: string
        subject:
          type: string
      required:
      - action
      - actor
      - at
      - id
      - subject
      - text
    ActivityPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Activity'
        next:
          type: string
          nullable: true
    AddedMeterPoint:
      type: object
      properties:
        code:
          type: string
        direction:
          type: string
      required:
      - code
      - direction
    AddedMeterPointPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AddedMeterPoint'
        next:
          type: string
          nullable: true
    Adjustment:
      type: object
      properties:
        id:
          type: integer
        site:
          type: string
        customer:
          type: string
        day:
          type: string
          format: date
        monthly:
          type: boolean
        last_day:
          type: string
          format: date
          nullable: true
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        description:
          type: string
        reason:
          type: string
        author:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        state:
          type: string
          description: '`awaiting_approval`, `approved` or `rejected`.'
        decided_by:
          type: string
          nullable: true
        undoes:
          type: integer
          nullable: true
        invoices:
          type: array
          items:
            type: integer
          description: The standing invoices that have it.
      required:
      - amount
      - author
      - created_at
      - customer
      - day
      - decided_by
      - description
      - id
      - invoices
      - last_day
      - monthly
      - reason
      - site
      - state
      - tax_rate
      - undoes
    AdjustmentEndRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        last_day:
          type: string
          format: date
      required:
      - last_day
      - reason
    AdjustmentLimit:
      type: object
      properties:
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - amount
    AdjustmentLimitRequest:
      type: object
      properties:
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - amount
    AdjustmentPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Adjustment'
        next:
          type: string
          nullable: true
    AdjustmentSheetRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        file:
          type: string
          format: binary
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - day_first
            * `month_first` - month_first
          x-spec-enum-id: 9ea3c6229542c1c6
        encoding:
          type: string
          minLength: 1
          maxLength: 40
        dry_run:
          type: boolean
          default: false
          description: Check it, and add nothing.
      required:
      - file
      - reason
    AdjustmentsAdded:
      type: object
      properties:
        ids:
          type: array
          items:
            type: integer
          description: None in a dry run.
        count:
          type: integer
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Before tax.
      required:
      - count
      - ids
      - total
    AdjustmentsIssued:
      type: object
      properties:
        number:
          type: integer
          description: Of the invoice.
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - number
      - total
    Alternative:
      type: object
      properties:
        plan:
          type: string
        name:
          type: string
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        change:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
      required:
      - change
      - name
      - plan
      - total
    Alternatives:
      type: object
      properties:
        first_day:
          type: string
          format: date
          nullable: true
        last_day:
          type: string
          format: date
          nullable: true
        current_plan:
          type: string
          nullable: true
        current_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        plans:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
      required:
      - current_plan
      - current_total
      - first_day
      - last_day
      - plans
    ArrivalRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        customer:
          $ref: '#/components/schemas/CustomerRequest'
        first_day:
          type: string
          format: date
        plan:
          type: string
          nullable: true
          minLength: 1
      required:
      - customer
      - first_day
      - reason
    Asserted:
      type: object
      properties:
        assertion:
          type: integer
          nullable: true
          description: Null if nothing was saved.
        summary:
          type: string
          description: Empty if nothing differs.
        changed_days:
          type: array
          items:
            type: string
            format: date
          description: Of a calendar or series.
        changes:
          type: array
          items:
            type: string
        notes:
          type: array
          items:
            type: string
          description: Where it stops, what it replaces or leaves out.
        offers:
          type: array
          items:
            $ref: '#/components/schemas/DateOffer'
          description: 'If nothing differs: what could be moved.'
        ignored_columns:
          type: array
          items:
            type: string
          description: Of a sheet.
        touches:
          allOf:
          - $ref: '#/components/schemas/Touched'
          nullable: true
          description: Only in a dry run that would change something.
      required:
      - assertion
      - changed_days
      - ignored_columns
      - notes
      - offers
      - summary
    AssertingRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
      required:
      - reason
    AssertingUploadRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        file:
          type: string
          format: binary
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        encoding:
          type: string
          minLength: 1
          maxLength: 40
      required:
      - file
      - reason
    Assertion:
      type: object
      properties:
        number:
          type: integer
        asserted_at:
          type: string
          format: date-time
        author:
          type: string
          readOnly: true
          nullable: true
        reason:
          type: string
        summary:
          type: string
        reverts:
          type: integer
          nullable: true
      required:
      - asserted_at
      - author
      - number
      - reason
      - reverts
      - summary
    AssertionInFull:
      type: object
      properties:
        number:
          type: integer
        asserted_at:
          type: string
          format: date-time
        author:
          type: string
          readOnly: true
          nullable: true
        reason:
          type: string
        summary:
          type: string
        reverts:
          type: integer
          nullable: true
        changes:
          type: array
          items:
            type: string
          readOnly: true
        notes:
          type: array
          items:
            type: string
          readOnly: true
      required:
      - asserted_at
      - author
      - changes
      - notes
      - number
      - reason
      - reverts
      - summary
    AssertionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Assertion'
        next:
          type: string
          nullable: true
    Audit:
      type: object
      properties:
        id:
          type: integer
        file_name:
          type: string
        plan:
          type: string
        original_horizon:
          type: integer
        current_horizon:
          type: integer
        job:
          type: integer
        state:
          type: string
          description: That of its job.
        error:
          type: string
          nullable: true
          readOnly: true
        started_by:
          type: string
          readOnly: true
          nullable: true
        started_at:
          type: string
          format: date-time
        summary:
          allOf:
          - $ref: '#/components/schemas/AuditSummary'
          nullable: true
      required:
      - current_horizon
      - error
      - file_name
      - id
      - job
      - original_horizon
      - plan
      - started_at
      - started_by
      - state
      - summary
    AuditPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Audit'
        next:
          type: string
          nullable: true
    AuditSummary:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        site_days:
          type: integer
        sites:
          type: integer
        mixed_sites:
          type: integer
        rerated_sites:
          type: integer
        findings:
          type: object
          additionalProperties:
            type: integer
          description: Site-days.
        sides:
          type: object
          additionalProperties:
            type: integer
          description: Sites.
        above:
          type: object
          additionalProperties:
            type: integer
          description: Sites, each way.
      required:
      - above
      - findings
      - first_day
      - last_day
      - mixed_sites
      - rerated_sites
      - sides
      - site_days
      - sites
    AuditedDay:
      type: object
      properties:
        site:
          type: string
        node:
          type: string
          description: Empty where neither the file nor Larkspur knows it.
        as_rated_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        reproduced_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        restated_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        day:
          type: string
          format: date
        mixed:
          type: boolean
        finding:
          enum:
          - mixed
          - rerated
          - neither
          - original
          type: string
          description: |-
            * `mixed` - mixed
            * `rerated` - rerated
            * `neither` - neither
            * `original` - original
          x-spec-enum-id: 9fb89252982f73b2
        meter_points:
          type: integer
        as_rated_at:
          type: string
          format: date-time
          nullable: true
        reproduced_at:
          type: string
          format: date-time
          nullable: true
        restated_at:
          type: string
          format: date-time
          nullable: true
      required:
      - as_rated_at
      - as_rated_kw
      - day
      - finding
      - meter_points
      - mixed
      - node
      - reproduced_at
      - reproduced_kw
      - restated_at
      - restated_kw
      - site
    AuditedDayPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AuditedDay'
        next:
          type: string
          nullable: true
    AuditedNode:
      type: object
      properties:
        node:
          type: string
        sites:
          type: integer
        dependent_sites:
          type: integer
          description: Whose side depends on the choice.
        as_rated_weighted_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        reproduced_weighted_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        restated_weighted_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        variance_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: As rated, less reproduced.
        variance_percent:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: To four places.
      required:
      - as_rated_weighted_kwh
      - dependent_sites
      - node
      - reproduced_weighted_kwh
      - restated_weighted_kwh
      - sites
      - variance_kwh
      - variance_percent
    AuditedNodePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AuditedNode'
        next:
          type: string
          nullable: true
    AuditedSite:
      type: object
      properties:
        site:
          type: string
        node:
          type: string
          description: Empty where neither the file nor Larkspur knows it.
        as_rated_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        reproduced_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        restated_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        side:
          enum:
          - regardless
          - through_the_change
          - hidden
          - only_as_rated
          - except_as_rated
          - except_restated
          - only_reproduced
          - below
          type: string
          description: |-
            * `regardless` - regardless
            * `through_the_change` - through_the_change
            * `hidden` - hidden
            * `only_as_rated` - only_as_rated
            * `except_as_rated` - except_as_rated
            * `except_restated` - except_restated
            * `only_reproduced` - only_reproduced
            * `below` - below
          x-spec-enum-id: 616e6c6406830d09
        mixed_days:
          type: integer
        rerated_days:
          type: integer
      required:
      - as_rated_kw
      - mixed_days
      - node
      - reproduced_kw
      - rerated_days
      - restated_kw
      - side
      - site
    AuditedSitePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/AuditedSite'
        next:
          type: string
          nullable: true
    Authorisation:
      type: object
      properties:
        id:
          type: integer
        kind:
          type: string
          description: '`late_reads` or `contracts`.'
        source:
          type: string
          nullable: true
        max_age_days:
          type: integer
        stands_in_for_sign_off:
          type: boolean
        reason:
          type: string
        author:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        digest:
          type: string
        state:
          type: string
          description: '`awaiting_signatures`, `active` or `revoked`.'
        signatures:
          type: array
          items:
            $ref: '#/components/schemas/Signature'
          readOnly: true
        activated_at:
          type: string
          format: date-time
          nullable: true
        revoked_at:
          type: string
          format: date-time
          nullable: true
        revoked_by:
          type: string
          nullable: true
        revoked_because:
          type: string
        published_manifests:
          type: integer
        changed_site_days:
          type: integer
        released_half_hours:
          type: integer
        last_published_at:
          type: string
          format: date-time
          nullable: true
      required:
      - activated_at
      - author
      - changed_site_days
      - created_at
      - digest
      - id
      - kind
      - last_published_at
      - max_age_days
      - published_manifests
      - reason
      - released_half_hours
      - revoked_at
      - revoked_because
      - revoked_by
      - signatures
      - source
      - stands_in_for_sign_off
      - state
    AuthorisationPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Authorisation'
        next:
          type: string
          nullable: true
    BadMessage:
      type: object
      properties:
        source:
          type: string
        topic:
          type: string
        partition:
          type: integer
        id:
          type: integer
        offset:
          type: integer
        key:
          type: string
        excerpt:
          type: string
        cause:
          type: string
        arrived_at:
          type: string
          format: date-time
        dismissed_because:
          type: string
          nullable: true
      required:
      - arrived_at
      - cause
      - dismissed_because
      - excerpt
      - id
      - key
      - offset
      - partition
      - source
      - topic
    BadMessagePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BadMessage'
        next:
          type: string
          nullable: true
    BillRun:
      type: object
      description: The counts and the total are null until its job is done.
      properties:
        id:
          type: integer
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        dry_run:
          type: boolean
        through:
          type: string
          format: date
          nullable: true
          description: The schedule billed periods ending on this day.
        sites:
          type: array
          items:
            type: string
          readOnly: true
          description: Empty if it is for every site.
        job:
          type: integer
        started_by:
          type: string
          readOnly: true
          nullable: true
        started_at:
          type: string
          format: date-time
        invoices:
          type: integer
          nullable: true
        credit_notes:
          type: integer
          nullable: true
        estimated:
          type: integer
          nullable: true
        waiting:
          type: integer
          nullable: true
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
      required:
      - credit_notes
      - dry_run
      - estimated
      - id
      - invoices
      - job
      - month
      - sites
      - started_at
      - started_by
      - through
      - total
      - waiting
    BillRunPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BillRun'
        next:
          type: string
          nullable: true
    BilledDay:
      type: object
      properties:
        day:
          type: string
          format: date
        revision:
          type: integer
        quantity:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Its share of the line or, for demand, its peak.
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Its share of the line's amount, before that is rounded.
        peak_at:
          type: string
          format: date-time
          nullable: true
        sets_demand:
          type: boolean
        estimated_intervals:
          type: integer
        calendar_version:
          type: integer
          nullable: true
        calendar_assertion:
          type: integer
          nullable: true
        calendar_author:
          type: string
          readOnly: true
          nullable: true
      required:
      - amount
      - calendar_assertion
      - calendar_author
      - calendar_version
      - day
      - estimated_intervals
      - peak_at
      - quantity
      - revision
      - sets_demand
    BilledDayPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BilledDay'
        next:
          type: string
          nullable: true
    BilledHalfHour:
      type: object
      properties:
        interval_start:
          type: string
          format: date-time
        quantity:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Its kWh or, for demand, its kW.
        price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Null for demand, which one half-hour sets.
        sets_demand:
          type: boolean
      required:
      - amount
      - interval_start
      - price
      - quantity
      - sets_demand
    BilledHalfHourPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BilledHalfHour'
        next:
          type: string
          nullable: true
    BillingCycle:
      type: object
      properties:
        months:
          enum:
          - 1
          - 2
          - 3
          type: integer
          description: |-
            * `1` - 1
            * `2` - 2
            * `3` - 3
          x-spec-enum-id: 10f5ec9099956f1a
        starts_on:
          oneOf:
          - type: string
            format: date
          - type: integer
          description: The first day of any one period, or a day of the month.
      required:
      - months
      - starts_on
    BillingCycleRequest:
      type: object
      properties:
        months:
          enum:
          - 1
          - 2
          - 3
          type: integer
          description: |-
            * `1` - 1
            * `2` - 2
            * `3` - 3
          x-spec-enum-id: 10f5ec9099956f1a
        starts_on:
          oneOf:
          - type: string
            format: date
          - type: integer
          description: The first day of any one period, or a day of the month.
      required:
      - months
      - starts_on
    Calendar:
      type: object
      properties:
        code:
          type: string
        first_day:
          type: string
          format: date
          nullable: true
        last_day:
          type: string
          format: date
          nullable: true
        day_count:
          type: integer
      required:
      - code
      - day_count
      - first_day
      - last_day
    CalendarBandRequest:
      type: object
      properties:
        weekdays:
          type: array
          items:
            type: integer
            maximum: 7
            minimum: 1
          maxItems: 7
          minItems: 1
        start:
          type: string
          pattern: ^(([01][0-9]|2[0-3]):[03]0|24:00)$
          example: '17:30'
        end:
          type: string
          pattern: ^(([01][0-9]|2[0-3]):[03]0|24:00)$
          example: '17:30'
        rate_class:
          enum:
          - OFF_PEAK
          - SHOULDER
          - PEAK
          - CRITICAL_PEAK
          type: string
          description: |-
            * `OFF_PEAK` - OFF_PEAK
            * `SHOULDER` - SHOULDER
            * `PEAK` - PEAK
            * `CRITICAL_PEAK` - CRITICAL_PEAK
          x-spec-enum-id: 525ad9cdd4028b7c
      required:
      - end
      - rate_class
      - start
      - weekdays
    CalendarDay:
      type: object
      properties:
        day:
          type: string
          format: date
        version:
          type: integer
        assertion:
          type: integer
        holiday:
          type: string
          description: Its name, or empty if the day is not a holiday.
        classes:
          type: array
          items:
            type: string
          readOnly: true
          description: One for each half-hour of the day.
        horizon:
          type: integer
      required:
      - assertion
      - classes
      - day
      - holiday
      - horizon
      - version
    CalendarExceptionRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        day:
          type: string
          format: date
        start:
          type: string
          pattern: ^(([01][0-9]|2[0-3]):[03]0|24:00)$
          example: '17:30'
        end:
          type: string
          pattern: ^(([01][0-9]|2[0-3]):[03]0|24:00)$
          example: '17:30'
        rate_class:
          enum:
          - OFF_PEAK
          - SHOULDER
          - PEAK
          - CRITICAL_PEAK
          - null
          type: string
          x-spec-enum-id: 525ad9cdd4028b7c
          nullable: true
          description: |-
            Null removes the exception.

            * `OFF_PEAK` - OFF_PEAK
            * `SHOULDER` - SHOULDER
            * `PEAK` - PEAK
            * `CRITICAL_PEAK` - CRITICAL_PEAK
        holiday:
          type: string
          default: ''
          description: Makes a whole day this holiday.
          maxLength: 200
      required:
      - day
      - end
      - rate_class
      - reason
      - start
    CalendarHolidaysRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        region:
          type: string
          minLength: 1
          description: Such as `AU-NSW` or `NZ`.
          maxLength: 40
        year:
          type: integer
          maximum: 2099
          minimum: 1990
        rate_class:
          enum:
          - OFF_PEAK
          - SHOULDER
          - PEAK
          - CRITICAL_PEAK
          type: string
          description: |-
            * `OFF_PEAK` - OFF_PEAK
            * `SHOULDER` - SHOULDER
            * `PEAK` - PEAK
            * `CRITICAL_PEAK` - CRITICAL_PEAK
          x-spec-enum-id: 525ad9cdd4028b7c
      required:
      - rate_class
      - reason
      - region
      - year
    CalendarPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Calendar'
        next:
          type: string
          nullable: true
    CalendarPatternRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        default_class:
          enum:
          - OFF_PEAK
          - SHOULDER
          - PEAK
          - CRITICAL_PEAK
          type: string
          description: |-
            * `OFF_PEAK` - OFF_PEAK
            * `SHOULDER` - SHOULDER
            * `PEAK` - PEAK
            * `CRITICAL_PEAK` - CRITICAL_PEAK
          x-spec-enum-id: 525ad9cdd4028b7c
        bands:
          type: array
          items:
            $ref: '#/components/schemas/CalendarBandRequest'
          maxItems: 336
      required:
      - default_class
      - first_day
      - last_day
      - reason
    CalendarSheetRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        file:
          type: string
          format: binary
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        encoding:
          type: string
          minLength: 1
          maxLength: 40
        time_zone:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - file
      - reason
    CalendarVersion:
      type: object
      properties:
        day:
          type: string
          format: date
        version:
          type: integer
        assertion:
          type: integer
        holiday:
          type: string
          description: Its name, or empty if the day is not a holiday.
        classes:
          type: array
          items:
            type: string
          readOnly: true
          description: One for each half-hour of the day.
      required:
      - assertion
      - classes
      - day
      - holiday
      - version
    CalendarVersionPageAtHorizon:
      type: object
      required:
      - results
      - next
      - horizon
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CalendarVersion'
        next:
          type: string
          nullable: true
        horizon:
          type: integer
          nullable: true
    ChangedReadFindings:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReadFinding'
      required:
      - results
    ChargeRevenue:
      type: object
      properties:
        account:
          enum:
          - receivables
          - tax
          - revenue
          - adjustments
          - written_off
          type: string
          description: |-
            * `receivables` - receivables
            * `tax` - tax
            * `revenue` - revenue
            * `adjustments` - adjustments
            * `written_off` - written_off
          x-spec-enum-id: e51666d0be5102fa
        plan:
          type: string
        charge:
          type: string
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - account
      - amount
      - charge
      - kwh
      - plan
    ChosenReadFindingsRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        findings:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
      required:
      - findings
      - reason
    ChosenSubmissionsRequest:
      type: object
      properties:
        submissions:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
      required:
      - submissions
    Clock:
      type: object
      properties:
        now:
          type: string
          format: date-time
        sandbox:
          type: boolean
      required:
      - now
      - sandbox
    ClockMoveRequest:
      type: object
      properties:
        now:
          type: string
          format: date-time
        run_schedule:
          type: boolean
          default: false
      required:
      - now
    ClockMoved:
      type: object
      properties:
        now:
          type: string
          format: date-time
        sandbox:
          type: boolean
        job:
          type: integer
          nullable: true
          description: It takes the clock to `now`.
      required:
      - job
      - now
      - sandbox
    ClosePreview:
      type: object
      properties:
        closed:
          type: integer
          description: Site-days that would be closed.
        estimated:
          type: integer
          description: Those of them that would rest on estimates.
        without_reads:
          type: integer
          description: Those of them that have no reads.
        half_hours_to_estimate:
          type: integer
        unrated:
          type: integer
          description: Site-days that can't be computed.
        unrated_by_cause:
          type: object
          additionalProperties:
            type: integer
        already_closed:
          type: integer
        sites:
          type: integer
        sites_counted:
          type: integer
          description: Fewer than `sites` in a very large close.
      required:
      - already_closed
      - closed
      - estimated
      - half_hours_to_estimate
      - sites
      - sites_counted
      - unrated
      - unrated_by_cause
      - without_reads
    ClosedAccountingMonth:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        valuation:
          $ref: '#/components/schemas/KeptValuation'
        opening:
          allOf:
          - $ref: '#/components/schemas/KeptValuation'
          nullable: true
          description: Only the first month closed has one.
        closed_by:
          type: string
          readOnly: true
          nullable: true
        closed_at:
          type: string
          format: date-time
      required:
      - closed_at
      - closed_by
      - month
      - opening
      - valuation
    ClosedAccountingMonthPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ClosedAccountingMonth'
        next:
          type: string
          nullable: true
    ColumnMappingRequest:
      type: object
      description: The time zone, date order, decimal mark and stamps are kept for
        all the source's files.
      properties:
        columns:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 200
          description: From a column's name to the file's header for it, or to its
            place, as `#3`.
        values:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
              minLength: 1
              maxLength: 32
          description: For `direction` and `quality`, from each of the file's values
            to its meaning.
        ignored:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          description: Headers of columns to pass over, whatever they say.
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        net_values:
          type: boolean
          description: Negative values are export.
        meter_point:
          type: string
          minLength: 1
          description: For a file that names none.
          maxLength: 64
        time_zone:
          type: string
          minLength: 1
          description: 'For stamps without an offset: `Europe/London`, or `UTC+10`.'
          maxLength: 64
        date_order:
          enum:
          - day_first
          - month_first
          - ''
          type: string
          description: |-
            * `day_first` - Day first: 31/01/2026
            * `month_first` - Month first: 01/31/2026
          x-spec-enum-id: 38fdfa3e068d0df6
        decimal_mark:
          enum:
          - .
          - ','
          - ''
          type: string
          description: |-
            * `.` - A point: 1,234.5
            * `,` - A comma: 1.234,5
          x-spec-enum-id: c142a79486b8c47a
        stamps:
          enum:
          - start
          - end
          - ''
          type: string
          description: |-
            * `start` - The start of their interval
            * `end` - The end of their interval
          x-spec-enum-id: 396253c82dc0d83a
    ComingDeadline:
      type: object
      properties:
        kind:
          type: string
        'on':
          type: string
          format: date
        title:
          type: string
        missed:
          type: boolean
        work:
          type: array
          items:
            $ref: '#/components/schemas/Work'
          description: What would miss it, or has.
      required:
      - kind
      - missed
      - 'on'
      - title
      - work
    Compared:
      type: object
      properties:
        reproduce:
          $ref: '#/components/schemas/Made'
        restate:
          $ref: '#/components/schemas/Made'
      required:
      - reproduce
      - restate
    ComparedBill:
      type: object
      properties:
        id:
          type: integer
        site:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        result:
          type: string
          description: waiting, agrees, differs, only_old, only_new, not_closed
        plan:
          type: string
        old_invoices:
          type: string
        old_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        old_tax:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        old_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        new_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        new_tax:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        new_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Larkspur's total less the old one.
        cause:
          type: string
          description: The likeliest, where the totals differ.
        detail:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ComparedLine'
          description: Larkspur's.
      required:
      - cause
      - detail
      - difference
      - first_day
      - id
      - last_day
      - lines
      - new_kwh
      - new_tax
      - new_total
      - old_invoices
      - old_kwh
      - old_tax
      - old_total
      - plan
      - result
      - site
    ComparedBillPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ComparedBill'
        next:
          type: string
          nullable: true
    ComparedLine:
      type: object
      properties:
        key:
          type: string
        description:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        quantity:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        unit:
          type: string
        price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - amount
      - description
      - first_day
      - key
      - last_day
      - price
      - quantity
      - unit
    ComparedPlan:
      type: object
      properties:
        plan:
          type: string
        sites:
          type: integer
          description: Those that could be priced.
        unpriced_sites:
          type: integer
        paying_more:
          type: integer
        paying_less:
          type: integer
        cheapest_for:
          type: integer
        revenue:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Before tax.
        current_revenue:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        revenue_change:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - cheapest_for
      - current_revenue
      - paying_less
      - paying_more
      - plan
      - revenue
      - revenue_change
      - sites
      - unpriced_sites
    ComparedSite:
      type: object
      properties:
        site:
          type: string
        plan:
          type: string
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: With tax. Null if any day couldn't be priced.
        current_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        change:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        current_plan:
          type: string
        cheapest_plan:
          type: string
        days:
          type: integer
        unpriced_days:
          type: integer
      required:
      - change
      - cheapest_plan
      - current_plan
      - current_total
      - days
      - plan
      - site
      - total
      - unpriced_days
    ComparedSitePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ComparedSite'
        next:
          type: string
          nullable: true
    Comparison:
      type: object
      properties:
        id:
          type: integer
        plans:
          type: array
          items:
            type: string
            maxLength: 64
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        on_plan:
          type: string
          nullable: true
        snapshot:
          type: integer
        horizon:
          type: integer
        job:
          type: integer
        state:
          type: string
          description: That of its job.
        started_by:
          type: string
          readOnly: true
          nullable: true
        started_at:
          type: string
          format: date-time
        summary:
          type: array
          items:
            $ref: '#/components/schemas/ComparedPlan'
          nullable: true
      required:
      - first_day
      - horizon
      - id
      - job
      - last_day
      - on_plan
      - plans
      - snapshot
      - started_at
      - started_by
      - state
      - summary
    ComparisonPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Comparison'
        next:
          type: string
          nullable: true
    Contract:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
          nullable: true
        assertion:
          type: integer
        site:
          type: string
        plan:
          type: string
          nullable: true
          description: Null once supply has ended.
        customer:
          allOf:
          - $ref: '#/components/schemas/Customer'
          nullable: true
      required:
      - assertion
      - customer
      - first_day
      - last_day
      - plan
      - site
    ContractPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Contract'
        next:
          type: string
          nullable: true
    Correction:
      type: object
      properties:
        replaces:
          type: integer
        reasons:
          type: array
          items:
            type: string
        causes:
          type: array
          items:
            $ref: '#/components/schemas/CorrectionCause'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineChange'
        tax_difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
      required:
      - causes
      - difference
      - lines
      - reasons
      - replaces
      - tax_difference
    CorrectionCause:
      type: object
      properties:
        cause:
          type: string
        cause_id:
          type: integer
        reason:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - cause
      - cause_id
      - first_day
      - last_day
      - reason
    CrossedBoundary:
      type: object
      properties:
        name:
          type: string
        owner:
          type: string
        cost:
          type: string
      required:
      - cost
      - name
      - owner
    Customer:
      type: object
      description: A known customer may be sent as its code alone.
      properties:
        name:
          type: string
        email:
          type: string
          nullable: true
        address:
          type: string
          nullable: true
        code:
          type: string
      required:
      - code
    CustomerEvent:
      type: object
      properties:
        at:
          type: string
          format: date-time
        title:
          type: string
        details:
          type: array
          items:
            type: string
        url:
          type: string
          description: Of its page.
      required:
      - at
      - details
      - title
      - url
    CustomerEvents:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CustomerEvent'
      required:
      - results
    CustomerPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Customer'
        next:
          type: string
          nullable: true
    CustomerRequest:
      type: object
      description: A known customer may be sent as its code alone.
      properties:
        name:
          type: string
          minLength: 1
        email:
          type: string
          nullable: true
        address:
          type: string
          nullable: true
        code:
          type: string
          minLength: 1
      required:
      - code
    CustomersUnbilledRevenue:
      type: object
      properties:
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Before tax. Null until its job has ended.
        on_open_days:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: The part that days not yet closed add.
        estimated_days:
          type: integer
          nullable: true
        unpriced_days:
          type: integer
          nullable: true
          description: With nothing to go by.
        site:
          type: string
        customer:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - customer
      - estimated_days
      - first_day
      - last_day
      - on_open_days
      - site
      - total
      - unpriced_days
    CustomersUnbilledRevenuePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/CustomersUnbilledRevenue'
        next:
          type: string
          nullable: true
    DateOffer:
      type: object
      properties:
        what:
          type: string
        moved_from:
          type: string
          format: date
          description: Send the same request with this, to move the date.
        moved_to:
          type: string
          format: date
      required:
      - moved_from
      - moved_to
      - what
    DayAndSnapshotRequest:
      type: object
      properties:
        day:
          type: string
          format: date
        snapshot:
          type: integer
          minimum: 0
          description: Else the latest.
      required:
      - day
    DayOfPostingRequest:
      type: object
      properties:
        posted_on:
          type: string
          format: date
          nullable: true
          description: By default, today.
    DaysToBillRequest:
      type: object
      properties:
        site:
          type: string
          minLength: 1
          description: By default, every site.
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
          description: By default, every month.
    DeliveriesReadAgain:
      type: object
      properties:
        deliveries:
          type: array
          items:
            type: integer
          description: The new ones.
      required:
      - deliveries
    Delivery:
      type: object
      properties:
        id:
          type: integer
        source:
          type: string
        reference:
          type: string
        file_name:
          type: string
        size_bytes:
          type: integer
        content_hash:
          type: string
          description: SHA-256.
        arrived_at:
          type: string
          format: date-time
        delivered_by:
          type: string
          readOnly: true
          nullable: true
        job:
          type: integer
          nullable: true
        state:
          enum:
          - received
          - processed
          - refused
          - withdrawn
          type: string
          description: |-
            * `received` - received
            * `processed` - processed
            * `refused` - refused
            * `withdrawn` - withdrawn
          x-spec-enum-id: a33380868ada1e51
        kind:
          type: string
          description: '`file`, or `substitutes` or `withdrawal` by hand.'
        withdraws:
          type: integer
          nullable: true
        read_again_of:
          type: integer
          nullable: true
        error:
          type: string
          nullable: true
          readOnly: true
        error_code:
          type: string
          nullable: true
          readOnly: true
        format:
          type: string
        notes:
          type: array
          items:
            type: string
        ignored_columns:
          type: array
          items:
            type: string
          description: Columns, or fields of JSON, that were not used.
        first_day:
          type: string
          format: date
          nullable: true
        last_day:
          type: string
          format: date
          nullable: true
        counts:
          type: object
          additionalProperties:
            type: integer
          description: Half-hours by outcome, as first processed.
        still_parked:
          type: integer
          description: Half-hours that are parked now.
        still_unmatched:
          type: integer
          description: Half-hours that wait for a site now.
        kwh:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
            nullable: true
          description: '`import` and `export`: the file''s own totals, matched or
            not.'
        meter_point:
          type: string
          description: As named on delivery.
        sign_off:
          allOf:
          - $ref: '#/components/schemas/SignOff'
          nullable: true
      required:
      - arrived_at
      - content_hash
      - counts
      - delivered_by
      - error
      - error_code
      - file_name
      - first_day
      - format
      - id
      - ignored_columns
      - job
      - kind
      - kwh
      - last_day
      - meter_point
      - notes
      - read_again_of
      - reference
      - sign_off
      - size_bytes
      - source
      - state
      - still_parked
      - still_unmatched
      - withdraws
    DeliveryPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next:
          type: string
          nullable: true
    DepartureRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        last_day:
          type: string
          format: date
      required:
      - last_day
      - reason
    DifferenceSide:
      type: object
      properties:
        revision:
          type: integer
        horizons:
          type: object
          additionalProperties:
            type: integer
        plan:
          type: string
          nullable: true
        customer:
          type: string
          nullable: true
        node:
          type: string
          nullable: true
        import_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
          nullable: true
        estimated_intervals:
          type: integer
      required:
      - customer
      - estimated_intervals
      - export_kwh
      - horizons
      - import_kwh
      - kwh_by_class
      - node
      - peak_at
      - peak_kw
      - plan
      - revision
    DifferencesOfCause:
      type: object
      properties:
        cause:
          type: string
        count:
          type: integer
        net:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        gross:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - cause
      - count
      - gross
      - net
    DifferencesOfPlan:
      type: object
      properties:
        plan:
          type: string
        count:
          type: integer
        differing:
          type: integer
        net:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - count
      - differing
      - net
      - plan
    DifferencesOfSize:
      type: object
      properties:
        size_band:
          type: integer
        label:
          type: string
        higher:
          type: integer
          description: How often Larkspur's total is the higher.
        lower:
          type: integer
      required:
      - higher
      - label
      - lower
      - size_band
    DifferingSite:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        site:
          type: string
        settled_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        gross_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        reclassed_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - day
      - gross_kwh
      - kwh_by_class
      - net_kwh
      - node
      - reclassed_kwh
      - settled_kwh
      - site
    DifferingSitePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DifferingSite'
        next:
          type: string
          nullable: true
    DismissedMessages:
      type: object
      properties:
        dismissed:
          type: integer
      required:
      - dismissed
    DryRunEntry:
      type: object
      properties:
        site:
          type: string
        customer:
          type: string
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        estimated:
          type: boolean
        waits_for:
          type: string
      required:
      - customer
      - estimated
      - site
      - total
      - waits_for
    DryRunEntryPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/DryRunEntry'
        next:
          type: string
          nullable: true
    DryRunRequest:
      type: object
      properties:
        dry_run:
          type: boolean
          default: false
          description: Change nothing, and answer with a `forecast`.
    EarlierContractRequest:
      type: object
      properties:
        plan:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
        customer:
          allOf:
          - $ref: '#/components/schemas/CustomerRequest'
          nullable: true
      required:
      - first_day
      - plan
    EarlierCorrection:
      type: object
      properties:
        id:
          type: integer
        site:
          type: string
        customer:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        snapshot:
          type: integer
        total_before:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        total_after:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: With tax. It is negative if the customer paid too much.
        lines_before:
          type: array
          items:
            $ref: '#/components/schemas/ComparedLine'
        lines_after:
          type: array
          items:
            $ref: '#/components/schemas/ComparedLine'
        state:
          type: string
          description: open, adjusted, dismissed
        adjustments:
          type: array
          items:
            type: integer
        decided_because:
          type: string
      required:
      - adjustments
      - customer
      - decided_because
      - difference
      - first_day
      - id
      - last_day
      - lines_after
      - lines_before
      - site
      - snapshot
      - state
      - total_after
      - total_before
    EarlierCorrectionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/EarlierCorrection'
        next:
          type: string
          nullable: true
    EarlierNotice:
      type: object
      properties:
        id:
          type: integer
        site:
          type: string
        customer:
          type: string
        plan:
          type: string
        sent_on:
          type: string
          format: date
        effective_on:
          type: string
          format: date
          nullable: true
        reference:
          type: string
      required:
      - customer
      - effective_on
      - id
      - plan
      - reference
      - sent_on
      - site
    EarlierNoticePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/EarlierNotice'
        next:
          type: string
          nullable: true
    EligibilityFinding:
      type: object
      properties:
        site:
          type: string
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
        revision:
          type: integer
          description: Of the site-day that holds the peak.
        snapshot:
          type: integer
        outcome:
          enum:
          - notice
          - held
          - has_notice
          - told_before
          - no_customer
          type: string
          description: |-
            * `notice` - notice
            * `held` - held
            * `has_notice` - has_notice
            * `told_before` - told_before
            * `no_customer` - no_customer
          x-spec-enum-id: 0c483001f2f9c2bb
        holds:
          type: array
          items:
            enum:
            - estimated
            - undecided
            - retracted
            - finding
            type: string
            description: |-
              * `estimated` - estimated
              * `undecided` - undecided
              * `retracted` - retracted
              * `finding` - finding
            x-spec-enum-id: 800752b7e7edf1f3
        manifests:
          type: array
          items:
            type: integer
        notice:
          type: integer
          nullable: true
      required:
      - holds
      - manifests
      - notice
      - outcome
      - peak_at
      - peak_kw
      - revision
      - site
      - snapshot
      - threshold_kw
    EligibilityFindingPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/EligibilityFinding'
        next:
          type: string
          nullable: true
    EligibilityRun:
      type: object
      properties:
        id:
          type: integer
        job:
          type: integer
        run_day:
          type: string
          format: date
        dry_run:
          type: boolean
        started_by:
          type: string
          readOnly: true
          nullable: true
        sites_checked:
          type: integer
        notices:
          type: integer
        held:
          type: integer
      required:
      - dry_run
      - held
      - id
      - job
      - notices
      - run_day
      - sites_checked
      - started_by
    EligibilityRunPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/EligibilityRun'
        next:
          type: string
          nullable: true
    EnergyPrices:
      type: object
      description: Takes and gives a figure for each class, from the columns that
        begin with `prefix`.
      properties:
        OFF_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        SHOULDER:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        CRITICAL_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - CRITICAL_PEAK
      - OFF_PEAK
      - PEAK
      - SHOULDER
    EnergyPricesRequest:
      type: object
      description: Takes and gives a figure for each class, from the columns that
        begin with `prefix`.
      properties:
        OFF_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        SHOULDER:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        CRITICAL_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - CRITICAL_PEAK
      - OFF_PEAK
      - PEAK
      - SHOULDER
    Error:
      type: object
      properties:
        code:
          type: string
          description: Stable, for programs.
        detail:
          type: string
          description: A sentence that says what to do next.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
      required:
      - code
      - detail
    Event:
      type: object
      properties:
        number:
          type: integer
          description: From 1, without gaps.
        type:
          type: string
        at:
          type: string
          format: date-time
        data:
          type: object
          additionalProperties: {}
      required:
      - at
      - data
      - number
      - type
    EventPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          type: string
          nullable: true
    FinalBill:
      type: object
      properties:
        invoices:
          type: array
          items:
            $ref: '#/components/schemas/Invoice'
        waiting:
          type: array
          items:
            $ref: '#/components/schemas/WaitingInvoice'
      required:
      - invoices
      - waiting
    FindingSubstitutesRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        findings:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: For each half-hour. By default, the usual.
      required:
      - findings
      - reason
    FirstRows:
      type: object
      properties:
        rows:
          type: array
          items:
            type: array
            items:
              type: string
      required:
      - rows
    Forecast:
      type: object
      properties:
        closes:
          allOf:
          - $ref: '#/components/schemas/RunOfDays'
          nullable: true
          description: The days that are overdue.
        close:
          allOf:
          - $ref: '#/components/schemas/ForecastClose'
          nullable: true
        days_to_submit:
          type: integer
        skipped:
          allOf:
          - $ref: '#/components/schemas/RunOfDays'
          nullable: true
          description: Jumped over by a later `go_live`.
        billing:
          type: array
          items:
            $ref: '#/components/schemas/ForecastBills'
        handover:
          allOf:
          - $ref: '#/components/schemas/Handover'
          description: From the sheets of parallel runs.
        invoices_at_once:
          type: integer
        emailed_at_once:
          type: integer
        eligibility_runs:
          type: integer
          description: Those that are overdue.
        pending_notices:
          type: integer
        checks_hold:
          type: boolean
          description: If so, a check may hold some invoices back.
        sends_mail:
          type: boolean
      required:
      - billing
      - checks_hold
      - close
      - closes
      - days_to_submit
      - eligibility_runs
      - emailed_at_once
      - handover
      - invoices_at_once
      - pending_notices
      - sends_mail
      - skipped
    ForecastBills:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        when:
          type: string
          description: on_request, at_once, later
        runs_on:
          allOf:
          - $ref: '#/components/schemas/RunOfDays'
          nullable: true
        days:
          allOf:
          - $ref: '#/components/schemas/RunOfDays'
          description: What the invoices cover.
        invoices:
          type: integer
        by_email:
          type: integer
        by_post:
          type: integer
        waiting_for_close:
          type: integer
        on_hold:
          type: integer
      required:
      - by_email
      - by_post
      - days
      - invoices
      - month
      - on_hold
      - runs_on
      - waiting_for_close
      - when
    ForecastClose:
      type: object
      properties:
        site_days:
          type: integer
        estimated:
          type: integer
        without_reads:
          type: integer
        unrated:
          type: integer
        sites:
          type: integer
        sites_counted:
          type: integer
          description: The counts are of this many sites.
      required:
      - estimated
      - site_days
      - sites
      - sites_counted
      - unrated
      - without_reads
    GoLiveRequest:
      type: object
      properties:
        go_live:
          type: string
          format: date
          nullable: true
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        dry_run:
          type: boolean
          default: false
          description: Change nothing, and answer with a `forecast`.
      required:
      - go_live
    HalfHourDifference:
      type: object
      properties:
        interval_start:
          type: string
          format: date-time
        before:
          allOf:
          - $ref: '#/components/schemas/HalfHourSide'
          nullable: true
        after:
          allOf:
          - $ref: '#/components/schemas/HalfHourSide'
          nullable: true
      required:
      - after
      - before
      - interval_start
    HalfHourPrice:
      type: object
      properties:
        interval_start:
          type: string
          format: date-time
        price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: For a kWh. Null if it is missing.
      required:
      - interval_start
      - price
    HalfHourSide:
      type: object
      properties:
        rate_class:
          type: string
        quality:
          type: string
        import_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        demand_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Twice the imported kWh, times the class's multiplier.
        is_peak:
          type: boolean
      required:
      - demand_kw
      - export_kwh
      - import_kwh
      - is_peak
      - quality
      - rate_class
    Handover:
      type: object
      properties:
        overlapping:
          type: array
          items:
            type: string
          description: Sites whose old invoices reach Larkspur's days.
        short:
          type: array
          items:
            type: string
          description: Sites whose old invoices stop short of them.
      required:
      - overlapping
      - short
    Hit:
      type: object
      properties:
        kind:
          type: string
          description: 'One of: site, meter_point, customer, invoice, notice.'
        key:
          type: string
          description: Its code or number.
        title:
          type: string
        detail:
          type: string
        url:
          type: string
          description: Its page.
        exact:
          type: boolean
      required:
      - detail
      - exact
      - key
      - kind
      - title
      - url
    Hits:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Hit'
      required:
      - results
    Home:
      type: object
      properties:
        needs:
          type: array
          items:
            $ref: '#/components/schemas/Need'
        deadlines:
          type: array
          items:
            $ref: '#/components/schemas/ComingDeadline'
      required:
      - deadlines
      - needs
    Invoice:
      type: object
      properties:
        number:
          type: integer
        kind:
          type: string
          description: '`invoice` or `credit_note`.'
        site:
          type: string
        customer:
          type: string
        recipient_name:
          type: string
        recipient_email:
          type: string
        recipient_address:
          type: string
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        issued_at:
          type: string
          format: date-time
        due_on:
          type: string
          format: date
          nullable: true
          description: Null on a credit note.
        final:
          type: boolean
        estimated:
          type: boolean
        estimated_intervals:
          type: integer
        lines:
          type: array
          items:
            $ref: '#/components/schemas/InvoiceLine'
        subtotal:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        tax:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Negative on a credit note.
        written_off:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Tax included. The total is already net of it.
        snapshot:
          type: integer
        replaces:
          type: integer
          nullable: true
          description: The invoice that it credits or replaces.
        credited:
          type: boolean
      required:
      - credited
      - customer
      - due_on
      - estimated
      - estimated_intervals
      - final
      - first_day
      - issued_at
      - kind
      - last_day
      - lines
      - month
      - number
      - recipient_address
      - recipient_email
      - recipient_name
      - replaces
      - site
      - snapshot
      - subtotal
      - tax
      - total
      - written_off
    InvoiceCheck:
      type: object
      properties:
        mode:
          type: string
          description: '`off`, `warn` or `hold`.'
          maxLength: 8
        limit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: A factor, an amount or a percentage.
        rule:
          type: string
          description: '`unusual`, `large` or `estimated`.'
      required:
      - mode
      - rule
    InvoiceCheckList:
      type: object
      properties:
        checks:
          type: array
          items:
            $ref: '#/components/schemas/InvoiceCheck'
      required:
      - checks
    InvoiceCheckSettingRequest:
      type: object
      properties:
        mode:
          type: string
          minLength: 1
          description: '`off`, `warn` or `hold`.'
          maxLength: 8
        limit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: A factor, an amount or a percentage.
      required:
      - mode
    InvoiceHold:
      type: object
      properties:
        id:
          type: integer
        site:
          type: string
        reason:
          type: string
        placed_by:
          type: string
          readOnly: true
          nullable: true
        placed_at:
          type: string
          format: date-time
        released_by:
          type: string
          readOnly: true
          nullable: true
        released_at:
          type: string
          format: date-time
          nullable: true
      required:
      - id
      - placed_at
      - placed_by
      - reason
      - released_at
      - released_by
      - site
    InvoiceHoldPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/InvoiceHold'
        next:
          type: string
          nullable: true
    InvoiceLine:
      type: object
      properties:
        kind:
          type: string
          description: One of energy, daily, export, demand, fixed, percentage, minimum,
            write_off, adjustment.
        key:
          type: string
          description: The key of the plan's charge.
        description:
          type: string
        step:
          type: integer
          nullable: true
          description: Counted from 1.
        working:
          type: string
          nullable: true
          description: How the quantity came about.
        rate_class:
          type: string
          nullable: true
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        plan:
          type: string
          nullable: true
        plan_version:
          type: integer
          nullable: true
        quantity:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        unit:
          type: string
        price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Before tax.
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        peak_at:
          type: string
          format: date-time
          nullable: true
          readOnly: true
        adjustment:
          type: integer
          nullable: true
          description: Its id, for a fee or credit.
      required:
      - adjustment
      - amount
      - description
      - first_day
      - key
      - kind
      - last_day
      - peak_at
      - plan
      - plan_version
      - price
      - quantity
      - rate_class
      - step
      - tax_rate
      - unit
      - working
    InvoicePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Invoice'
        next:
          type: string
          nullable: true
    InvoiceReleaseRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: The figure that you reviewed.
      required:
      - reason
      - total
    InvoiceReview:
      type: object
      properties:
        id:
          type: integer
        state:
          type: string
          description: '`on_hold`, `released`, `warned` or `dry_run`.'
        site:
          type: string
        customer:
          type: string
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        lines:
          type: array
          items:
            $ref: '#/components/schemas/InvoiceLine'
          description: If put on hold.
        objections:
          type: object
          additionalProperties:
            type: string
          description: By rule.
        found_at:
          type: string
          format: date-time
        run:
          type: integer
          nullable: true
        invoice:
          type: integer
          nullable: true
        released_by:
          type: string
          nullable: true
        released_because:
          type: string
      required:
      - customer
      - first_day
      - found_at
      - id
      - invoice
      - last_day
      - lines
      - month
      - objections
      - released_because
      - released_by
      - run
      - site
      - state
      - total
    InvoiceReviewPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/InvoiceReview'
        next:
          type: string
          nullable: true
    InvoicesToPostRequest:
      type: object
      properties:
        numbers:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
        posted_on:
          type: string
          format: date
          description: By default, today.
      required:
      - numbers
    IssuedToken:
      type: object
      properties:
        id:
          type: integer
        token:
          type: string
          nullable: true
          description: Given once; null in a replay.
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - id
      - token
    Job:
      type: object
      properties:
        id:
          type: integer
        kind:
          type: string
        title:
          type: string
        state:
          enum:
          - queued
          - running
          - done
          - failed
          type: string
          description: |-
            * `queued` - queued
            * `running` - running
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: edea750ce1b1fa81
        done:
          type: integer
        total:
          type: integer
        error:
          type: string
          nullable: true
          readOnly: true
        result:
          type: object
          additionalProperties: {}
        started_by:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        finished_at:
          type: string
          format: date-time
          nullable: true
      required:
      - created_at
      - done
      - error
      - finished_at
      - id
      - kind
      - result
      - started_by
      - state
      - title
      - total
    JobPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        next:
          type: string
          nullable: true
    JournalEntry:
      type: object
      properties:
        day:
          type: string
          format: date
          description: The day of issue, on which it is posted.
        document:
          type: integer
        site:
          type: string
        customer:
          type: string
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
          description: 'The month that it belongs to: that in which its period ends.'
        first_day:
          type: string
          format: date
          description: The first of the days that it is for.
        last_day:
          type: string
          format: date
        account:
          enum:
          - receivables
          - tax
          - revenue
          - adjustments
          - written_off
          type: string
          description: |-
            * `receivables` - receivables
            * `tax` - tax
            * `revenue` - revenue
            * `adjustments` - adjustments
            * `written_off` - written_off
          x-spec-enum-id: e51666d0be5102fa
        code:
          type: string
          description: Your ledger's code, if one is set.
        plan:
          type: string
        charge:
          type: string
        debit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        credit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: What its charge priced.
        correction:
          type: boolean
      required:
      - account
      - charge
      - code
      - correction
      - credit
      - customer
      - day
      - debit
      - document
      - first_day
      - kwh
      - last_day
      - month
      - plan
      - site
    JournalEntryPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/JournalEntry'
        next:
          type: string
          nullable: true
    JournalTotal:
      type: object
      properties:
        day:
          type: string
          format: date
        account:
          enum:
          - receivables
          - tax
          - revenue
          - adjustments
          - written_off
          type: string
          description: |-
            * `receivables` - receivables
            * `tax` - tax
            * `revenue` - revenue
            * `adjustments` - adjustments
            * `written_off` - written_off
          x-spec-enum-id: e51666d0be5102fa
        code:
          type: string
        debit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        credit:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - account
      - code
      - credit
      - day
      - debit
    JournalTotalPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/JournalTotal'
        next:
          type: string
          nullable: true
    KeptSheet:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        received_at:
          type: string
          format: date-time
        received_by:
          type: string
          readOnly: true
          nullable: true
        assertion:
          type: integer
          nullable: true
      required:
      - assertion
      - id
      - name
      - received_at
      - received_by
    KeptSheetPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/KeptSheet'
        next:
          type: string
          nullable: true
    KeptValuation:
      type: object
      properties:
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Before tax. Null until its job has ended.
        on_open_days:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: The part that days not yet closed add.
        estimated_days:
          type: integer
          nullable: true
        unpriced_days:
          type: integer
          nullable: true
          description: With nothing to go by.
        day:
          type: string
          format: date
        snapshot:
          type: integer
        id:
          type: integer
        job:
          type: integer
      required:
      - day
      - estimated_days
      - id
      - job
      - on_open_days
      - snapshot
      - total
      - unpriced_days
    KeptValuationPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/KeptValuation'
        next:
          type: string
          nullable: true
    LetterBatch:
      type: object
      properties:
        id:
          type: integer
        state:
          type: string
          description: '`printed`, `posted` or `cancelled`.'
        letters:
          type: object
          additionalProperties:
            type: array
            items:
              type: integer
          description: 'Ids by kind: `invoice`, `notice`, and `retraction` for `notice-errors/`.'
        printed_on:
          type: string
          format: date
        printed_by:
          type: string
          readOnly: true
          nullable: true
        posted_on:
          type: string
          format: date
          nullable: true
      required:
      - id
      - letters
      - posted_on
      - printed_by
      - printed_on
      - state
    LetterBatchPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/LetterBatch'
        next:
          type: string
          nullable: true
    LetterBatchPostingRequest:
      type: object
      properties:
        posted_on:
          type: string
          format: date
          description: By default, the day of printing.
    LineChange:
      type: object
      properties:
        before:
          allOf:
          - $ref: '#/components/schemas/InvoiceLine'
          nullable: true
        after:
          allOf:
          - $ref: '#/components/schemas/InvoiceLine'
          nullable: true
        difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - after
      - before
      - difference
    Link:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
          nullable: true
        assertion:
          type: integer
        meter_point:
          type: string
        direction:
          type: string
        site:
          type: string
          nullable: true
          description: Null while it is out of use.
        register:
          type: string
      required:
      - assertion
      - direction
      - first_day
      - last_day
      - meter_point
      - register
      - site
    LinkPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Link'
        next:
          type: string
          nullable: true
    LinkedIdentity:
      type: object
      properties:
        identity:
          type: string
          nullable: true
      required:
      - identity
    LoadedNotices:
      type: object
      properties:
        loaded:
          type: integer
        already_loaded:
          type: integer
        voided:
          type: array
          items:
            type: integer
          description: Unsent notices that would have repeated one.
        still_to_move:
          type: array
          items:
            type: string
          description: Sites whose change of plan is not yet entered.
      required:
      - already_loaded
      - loaded
      - still_to_move
      - voided
    Made:
      type: object
      properties:
        id:
          type: integer
        job:
          type: integer
          nullable: true
          description: Follow it at `jobs/ID/`.
      required:
      - id
      - job
    Mail:
      type: object
      properties:
        id:
          type: integer
        kind:
          type: string
        to_name:
          type: string
        to_address:
          type: string
        subject:
          type: string
        body:
          type: string
        state:
          enum:
          - queued
          - waiting
          - accepted
          - refused
          - withdrawn
          type: string
          description: |-
            * `queued` - queued
            * `waiting` - waiting
            * `accepted` - accepted
            * `refused` - refused
            * `withdrawn` - withdrawn
          x-spec-enum-id: 5b976622759968bf
        cause:
          type: string
        via:
          type: string
          description: 'Once accepted: `smtp` or `mailbox`.'
        queued_at:
          type: string
          format: date-time
        accepted_at:
          type: string
          format: date-time
          nullable: true
      required:
      - accepted_at
      - body
      - cause
      - id
      - kind
      - queued_at
      - state
      - subject
      - to_address
      - to_name
      - via
    MailPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Mail'
        next:
          type: string
          nullable: true
    Manifest:
      type: object
      properties:
        id:
          type: integer
        mode:
          enum:
          - REPRODUCE
          - RESTATE
          type: string
          description: |-
            * `REPRODUCE` - REPRODUCE
            * `RESTATE` - RESTATE
          x-spec-enum-id: a99e0f1e9291fe23
        knowledge_horizon:
          oneOf:
          - type: integer
          - type: string
        horizon:
          type: integer
          nullable: true
          description: Null for `as_rated`.
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        reason:
          type: string
        subjects:
          type: array
          items:
            type: string
            maxLength: 64
        deliveries:
          type: array
          items:
            type: integer
        sites:
          type: array
          items:
            type: string
            maxLength: 64
        meter_points:
          type: array
          items:
            type: string
            maxLength: 64
        reestimate:
          type: boolean
        author:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        drafted_for:
          type: integer
          nullable: true
        alternative:
          type: integer
          nullable: true
        authorisation:
          type: integer
          nullable: true
          description: The standing authorisation that publishes it, in place of signatures.
        not_covered:
          type: string
          description: Why a standing authorisation did not.
        state:
          enum:
          - draft
          - previewing
          - awaiting_signatures
          - publishing
          - published
          - stale
          - refused
          - cancelled
          type: string
          description: |-
            * `draft` - draft
            * `previewing` - previewing
            * `awaiting_signatures` - awaiting_signatures
            * `publishing` - publishing
            * `published` - published
            * `stale` - stale
            * `refused` - refused
            * `cancelled` - cancelled
          x-spec-enum-id: d565f5b366e5e68f
        state_detail:
          type: string
          description: Why it is refused, stale or cancelled.
        refusal:
          allOf:
          - $ref: '#/components/schemas/ManifestRefusal'
          nullable: true
          readOnly: true
        job:
          type: integer
          nullable: true
        digest:
          type: string
          nullable: true
        boundaries:
          type: array
          items:
            type: string
            maxLength: 64
        scope:
          $ref: '#/components/schemas/ManifestScope'
        changed_site_days:
          type: integer
          nullable: true
        released_half_hours:
          type: integer
          nullable: true
        left_parked_half_hours:
          type: integer
          nullable: true
        outdated_estimates:
          type: integer
          nullable: true
          description: Meter point days estimated from reads that it changes. See
            `reestimate/`.
        invoice_difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        crossing_up:
          type: array
          items:
            type: string
            maxLength: 64
        crossing_down:
          type: array
          items:
            type: string
            maxLength: 64
        signatures:
          type: array
          items:
            $ref: '#/components/schemas/Signature'
          readOnly: true
        snapshot:
          type: integer
          nullable: true
      required:
      - alternative
      - author
      - authorisation
      - boundaries
      - changed_site_days
      - created_at
      - deliveries
      - digest
      - drafted_for
      - first_day
      - horizon
      - id
      - invoice_difference
      - job
      - knowledge_horizon
      - last_day
      - left_parked_half_hours
      - meter_points
      - mode
      - not_covered
      - outdated_estimates
      - reason
      - reestimate
      - refusal
      - released_half_hours
      - scope
      - signatures
      - sites
      - snapshot
      - state
      - state_detail
      - subjects
    ManifestAssertion:
      type: object
      properties:
        number:
          type: integer
        author:
          type: string
          readOnly: true
          nullable: true
        summary:
          type: string
        effect:
          enum:
          - brought_in
          - undone
          type: string
          description: |-
            * `brought_in` - brought_in
            * `undone` - undone
          x-spec-enum-id: 07cfca87e37b1806
        declined_in:
          type: integer
          nullable: true
      required:
      - author
      - declined_in
      - effect
      - number
      - summary
    ManifestConsequences:
      type: object
      properties:
        past_finality:
          type: boolean
        boundaries:
          type: array
          items:
            $ref: '#/components/schemas/CrossedBoundary'
        released_half_hours:
          type: integer
        import_difference_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        invoices:
          type: integer
        invoice_difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        written_off:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        positions:
          type: integer
        unreconciled_lines:
          type: integer
        crossings:
          type: integer
        notices:
          type: integer
        retractions:
          type: integer
        assertions:
          type: array
          items:
            $ref: '#/components/schemas/ManifestAssertion'
        upcoming:
          type: array
          items:
            $ref: '#/components/schemas/UpcomingReader'
        closed_months:
          type: array
          items:
            type: string
            pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
            example: 2026-06
          description: Closed accounting months. Rebills post to the open one.
        reaches_earlier_days:
          type: boolean
          description: Days before `bills_from` are not in `invoices`. See `earlier-corrections/`.
      required:
      - assertions
      - boundaries
      - closed_months
      - crossings
      - import_difference_kwh
      - invoice_difference
      - invoices
      - notices
      - past_finality
      - positions
      - reaches_earlier_days
      - released_half_hours
      - retractions
      - unreconciled_lines
      - upcoming
      - written_off
    ManifestCrossing:
      type: object
      properties:
        site:
          type: string
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_before_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_after_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - peak_after_kw
      - peak_before_kw
      - site
      - threshold_kw
    ManifestCrossingPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ManifestCrossing'
        next:
          type: string
          nullable: true
    ManifestInvoice:
      type: object
      properties:
        site:
          type: string
        number:
          type: string
        month:
          type: string
          readOnly: true
        total_before:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        total_after:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        written_off:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - difference
      - month
      - number
      - site
      - total_after
      - total_before
      - written_off
    ManifestInvoicePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ManifestInvoice'
        next:
          type: string
          nullable: true
    ManifestNotice:
      type: object
      properties:
        site:
          type: string
        notice:
          type: integer
        loses_ground:
          type: boolean
      required:
      - loses_ground
      - notice
      - site
    ManifestNoticePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ManifestNotice'
        next:
          type: string
          nullable: true
    ManifestPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Manifest'
        next:
          type: string
          nullable: true
    ManifestPosition:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        settled:
          type: boolean
          description: Its window has closed.
        sites:
          type: integer
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - day
      - kwh_by_class
      - net_kwh
      - node
      - settled
      - sites
    ManifestPositionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ManifestPosition'
        next:
          type: string
          nullable: true
    ManifestRefusal:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
      required:
      - code
      - detail
    ManifestResult:
      type: object
      properties:
        id:
          type: integer
        state:
          enum:
          - draft
          - previewing
          - awaiting_signatures
          - publishing
          - published
          - stale
          - refused
          - cancelled
          type: string
          description: |-
            * `draft` - draft
            * `previewing` - previewing
            * `awaiting_signatures` - awaiting_signatures
            * `publishing` - publishing
            * `published` - published
            * `stale` - stale
            * `refused` - refused
            * `cancelled` - cancelled
          x-spec-enum-id: d565f5b366e5e68f
        job:
          type: integer
          nullable: true
        refusal:
          allOf:
          - $ref: '#/components/schemas/ResultRefusal'
          nullable: true
          description: Why this one was left as it is.
      required:
      - id
      - job
      - refusal
      - state
    ManifestResults:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ManifestResult'
      required:
      - results
    ManifestScope:
      type: object
      properties:
        sites:
          type: integer
          nullable: true
        meter_points:
          type: integer
          nullable: true
        added_meter_points:
          type: integer
          nullable: true
          readOnly: true
      required:
      - added_meter_points
      - meter_points
      - sites
    ManifestUndo:
      type: object
      properties:
        knowledge_horizon:
          type: integer
        subjects:
          type: array
          items:
            type: string
            maxLength: 64
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        sites:
          type: array
          items:
            type: string
            maxLength: 64
        exact:
          type: boolean
          description: False if the days had horizons that disagree.
      required:
      - exact
      - first_day
      - knowledge_horizon
      - last_day
      - sites
      - subjects
    ManifestsToPreviewRequest:
      type: object
      properties:
        manifests:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 0
            format: int64
          maxItems: 200
      required:
      - manifests
    ManifestsToSignRequest:
      type: object
      properties:
        role:
          type: string
          minLength: 1
          description: '`analyst` or `billing_lead`.'
          maxLength: 32
        manifests:
          type: array
          items:
            $ref: '#/components/schemas/QuotedManifestRequest'
          maxItems: 200
      required:
      - manifests
      - role
    MappingPreview:
      type: object
      properties:
        complete:
          type: boolean
          description: False if only a large file's start was read.
        meter_point_count:
          type: integer
        meter_points:
          type: array
          items:
            $ref: '#/components/schemas/PreviewedMeterPoint'
          description: The first 20.
        kwh:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: '`import` and `export`.'
        rejected:
          type: integer
        rejections:
          type: array
          items:
            $ref: '#/components/schemas/PreviewedRejection'
          description: The first 5.
        notes:
          type: array
          items:
            type: string
        ignored_columns:
          type: array
          items:
            type: string
        sample_day:
          type: string
          format: date
          nullable: true
          description: The first meter point's fullest day.
        sample:
          type: array
          items:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
            nullable: true
          description: Its kWh.
      required:
      - complete
      - ignored_columns
      - kwh
      - meter_point_count
      - meter_points
      - notes
      - rejected
      - rejections
      - sample
      - sample_day
    MessagesToDismissRequest:
      type: object
      properties:
        ids:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 10000
        reason:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - ids
      - reason
    MeterPoint:
      type: object
      properties:
        code:
          type: string
        direction:
          enum:
          - import
          - export
          type: string
          description: |-
            * `import` - Import
            * `export` - Export
          x-spec-enum-id: 3489b92c497d9f5a
        register:
          type: string
          default: general
          description: Such as `controlled_1`. Answers leave out `general`.
      required:
      - code
      - direction
    MeterPointRequest:
      type: object
      properties:
        code:
          type: string
          minLength: 1
        direction:
          enum:
          - import
          - export
          type: string
          description: |-
            * `import` - Import
            * `export` - Export
          x-spec-enum-id: 3489b92c497d9f5a
        register:
          type: string
          minLength: 1
          default: general
          description: Such as `controlled_1`. Answers leave out `general`.
      required:
      - code
      - direction
    MeterPointToAddRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        meter_point:
          type: string
          minLength: 1
        direction:
          enum:
          - import
          - export
          type: string
          description: |-
            * `import` - Import
            * `export` - Export
          x-spec-enum-id: 3489b92c497d9f5a
        first_day:
          type: string
          format: date
        register:
          type: string
          minLength: 1
      required:
      - direction
      - first_day
      - meter_point
      - reason
    MonthRevenue:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        closed:
          type: boolean
        billed:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Before tax, as all of these are.
        restated:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: The part that credit notes and replacements make up.
        written_off:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        on_estimates:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Of first invoices, those that rest on any estimate.
        percent_estimated:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        unbilled:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: At its end, once it is closed or valued.
        revenue:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Billed, plus the growth of what is unbilled.
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Supplied on the documents that were issued in it.
        plans:
          type: array
          items:
            $ref: '#/components/schemas/PlanRevenue'
        charges:
          type: array
          items:
            $ref: '#/components/schemas/ChargeRevenue'
        restated_months:
          type: array
          items:
            $ref: '#/components/schemas/RestatedMonth'
          description: The months that its corrections are of.
      required:
      - billed
      - charges
      - closed
      - kwh
      - month
      - on_estimates
      - percent_estimated
      - plans
      - restated
      - restated_months
      - revenue
      - unbilled
      - written_off
    MonthRevenuePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/MonthRevenue'
        next:
          type: string
          nullable: true
    Multipliers:
      type: object
      description: Takes and gives a figure for each class, from the columns that
        begin with `prefix`.
      properties:
        OFF_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        SHOULDER:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        CRITICAL_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - CRITICAL_PEAK
      - OFF_PEAK
      - PEAK
      - SHOULDER
    MultipliersRequest:
      type: object
      description: Takes and gives a figure for each class, from the columns that
        begin with `prefix`.
      properties:
        OFF_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        SHOULDER:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        CRITICAL_PEAK:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - CRITICAL_PEAK
      - OFF_PEAK
      - PEAK
      - SHOULDER
    Need:
      type: object
      properties:
        kind:
          type: string
        title:
          type: string
        detail:
          type: string
        url:
          type: string
          description: Its page.
        roles:
          type: array
          items:
            type: string
        mine:
          type: boolean
          description: Whether the caller can see to it.
      required:
      - detail
      - kind
      - mine
      - roles
      - title
      - url
    NeverSent:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        id:
          type: integer
          description: Of the last submission that was made.
        revision:
          type: integer
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        sent_revision:
          type: integer
          nullable: true
          description: Null if none was sent.
        sent_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        unsent_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - day
      - id
      - net_kwh
      - node
      - revision
      - sent_kwh
      - sent_revision
      - unsent_kwh
    NeverSentPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/NeverSent'
        next:
          type: string
          nullable: true
    NewAccountCodeRequest:
      type: object
      properties:
        account:
          enum:
          - receivables
          - tax
          - revenue
          - adjustments
          - written_off
          type: string
          description: |-
            * `receivables` - receivables
            * `tax` - tax
            * `revenue` - revenue
            * `adjustments` - adjustments
            * `written_off` - written_off
          x-spec-enum-id: e51666d0be5102fa
        charge:
          type: string
          default: ''
          maxLength: 64
        code:
          type: string
          maxLength: 64
      required:
      - account
      - code
    NewAdjustmentRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        site:
          type: string
          minLength: 1
          maxLength: 64
        day:
          type: string
          format: date
          description: It goes on the next invoice that ends on or after this day.
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Before tax. A credit is negative.
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: 0.1 is 10%.
        description:
          type: string
          minLength: 1
          description: The customer reads this.
          maxLength: 200
        customer:
          type: string
          minLength: 1
          description: By default, the site's on that day, or its last.
          maxLength: 64
        monthly:
          type: boolean
          default: false
          description: Repeat it on that day each month.
        last_day:
          type: string
          format: date
      required:
      - amount
      - day
      - description
      - reason
      - site
      - tax_rate
    NewAuditRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
        plan:
          type: string
          minLength: 1
          maxLength: 64
        original_horizon:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        current_horizon:
          oneOf:
          - type: integer
          - type: string
            format: date-time
        time_zone:
          type: string
          minLength: 1
          maxLength: 64
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        decimal_mark:
          enum:
          - .
          - ','
          type: string
          description: |-
            * `.` - Point: 1.5
            * `,` - Comma: 1,5
          x-spec-enum-id: b8acaf4b045f9c48
        encoding:
          type: string
          minLength: 1
          maxLength: 40
      required:
      - current_horizon
      - file
      - original_horizon
      - plan
    NewAuthorisationRequest:
      type: object
      properties:
        kind:
          type: string
          minLength: 1
          description: '`late_reads` or `contracts`.'
          maxLength: 32
        source:
          type: string
          minLength: 1
          description: For `late_reads`.
        max_age_days:
          type: integer
          description: How many days back it may change.
        stands_in_for_sign_off:
          type: boolean
          default: false
          description: Release late reads without the metering agent's sign-off.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - kind
      - max_age_days
      - reason
    NewBillRunRequest:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
          description: Bills every period that ends in it.
        dry_run:
          type: boolean
          default: false
        sites:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: Site codes. By default, every site.
          maxItems: 10000
      required:
      - month
    NewBillingCycleRequest:
      type: object
      properties:
        months:
          enum:
          - 1
          - 2
          - 3
          type: integer
          description: |-
            * `1` - 1
            * `2` - 2
            * `3` - 3
          x-spec-enum-id: 10f5ec9099956f1a
        starts_on:
          oneOf:
          - type: string
            format: date
          - type: integer
          description: The first day of any one period, or a day of the month.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        first_day:
          type: string
          format: date
      required:
      - first_day
      - months
      - reason
      - starts_on
    NewCloseRequest:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        sites:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: Codes. Without it, every site.
      required:
      - first_day
      - last_day
    NewComparisonRequest:
      type: object
      properties:
        knowledge_horizon:
          oneOf:
          - type: integer
          - type: string
          nullable: true
          default: ''
          description: 'Required: `as_rated`, an assertion''s number, or an instant.'
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        reason:
          type: string
          nullable: true
          default: ''
          description: Required.
          maxLength: 2000
        subjects:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: '`calendars`, `plans`, `contracts`; default all.'
        deliveries:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 0
            format: int64
        sites:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
        meter_points:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
        reestimate:
          type: boolean
          default: false
          description: Make the estimates in scope again.
      required:
      - first_day
      - last_day
    NewContractRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        site:
          type: string
          minLength: 1
        plan:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
        customer:
          $ref: '#/components/schemas/CustomerRequest'
        starts_supply:
          type: boolean
          default: false
          description: Supply, and its first meter points, began on this earlier day.
      required:
      - first_day
      - plan
      - reason
      - site
    NewDeliveryRequest:
      type: object
      properties:
        source:
          type: string
          minLength: 1
        file:
          type: string
          format: binary
        reference:
          type: string
          nullable: true
          default: ''
          maxLength: 200
        register_plan:
          type: string
          nullable: true
          default: ''
          description: Creates unknown sites on this plan, or on `(starter)`.
          maxLength: 64
        meter_point:
          type: string
          nullable: true
          default: ''
          description: For a table that names none.
          maxLength: 64
      required:
      - file
      - source
    NewEligibilityRunRequest:
      type: object
      properties:
        dry_run:
          type: boolean
          default: false
    NewFinalBillRequest:
      type: object
      properties:
        site:
          type: string
          minLength: 1
        customer:
          type: string
          minLength: 1
          description: By default, whoever left last.
      required:
      - site
    NewIdentityRequest:
      type: object
      properties:
        identity:
          type: string
          minLength: 1
          description: The provider's `sub`.
          maxLength: 191
      required:
      - identity
    NewInvoiceHoldRequest:
      type: object
      properties:
        site:
          type: string
          minLength: 1
        reason:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - reason
      - site
    NewLinkRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        meter_point:
          type: string
          minLength: 1
        site:
          type: string
          nullable: true
          minLength: 1
        first_day:
          type: string
          format: date
        register:
          type: string
          minLength: 1
          description: If left out, it stays.
      required:
      - first_day
      - meter_point
      - reason
      - site
    NewManifestRequest:
      type: object
      properties:
        knowledge_horizon:
          oneOf:
          - type: integer
          - type: string
          nullable: true
          default: ''
          description: 'Required: `as_rated`, an assertion''s number, or an instant.'
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        reason:
          type: string
          nullable: true
          default: ''
          description: Required.
          maxLength: 2000
        subjects:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: '`calendars`, `plans`, `contracts`; default all.'
        deliveries:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 0
            format: int64
        sites:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
        meter_points:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
        reestimate:
          type: boolean
          default: false
          description: Make the estimates in scope again.
        mode:
          type: string
          nullable: true
          default: ''
          description: 'Required: `REPRODUCE` or `RESTATE`.'
      required:
      - first_day
      - last_day
    NewManifestSignatureRequest:
      type: object
      properties:
        role:
          type: string
          minLength: 1
          description: '`analyst` or `billing_lead`.'
          maxLength: 32
        digest:
          type: string
          minLength: 1
          description: Of what you have read.
          maxLength: 200
        boundaries:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: Exactly the manifest's `boundaries`.
      required:
      - digest
      - role
    NewParallelRunRequest:
      type: object
      properties:
        file:
          type: string
          format: binary
        end_excluded:
          type: boolean
          default: false
          description: The old system doesn't bill a period's end date.
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        decimal_mark:
          enum:
          - .
          - ','
          type: string
          description: |-
            * `.` - Point: 1,234.50
            * `,` - Comma: 1.234,50
          x-spec-enum-id: 05134b1100f026d4
        site_column:
          type: string
          minLength: 1
          description: Its header.
          maxLength: 200
        total_column:
          type: string
          minLength: 1
          description: Its header.
          maxLength: 200
        encoding:
          type: string
          minLength: 1
          maxLength: 40
      required:
      - file
    NewPlacementRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        site:
          type: string
          minLength: 1
        node:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
      required:
      - first_day
      - node
      - reason
      - site
    NewPlanComparisonRequest:
      type: object
      properties:
        plans:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 50
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        sites:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 100000
        on_plan:
          type: string
          minLength: 1
          description: Only days rated under this plan count.
          maxLength: 64
        charges:
          type: array
          items:
            type: object
            additionalProperties: {}
          description: Terms that are not saved, as `plans/` takes them. They show
            as `(unsaved terms)`.
        calendar:
          type: string
          minLength: 1
          description: For `charges`.
          maxLength: 64
        multipliers:
          $ref: '#/components/schemas/MultipliersRequest'
      required:
      - first_day
      - last_day
    NewPlanImportRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        file:
          type: string
          format: binary
          description: One plan, as CDR or URDB JSON.
        code:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: 0.1 is 10%.
        accept_partial:
          type: boolean
          default: false
          description: Import what can be, though something is unsupported.
      required:
      - code
      - file
      - first_day
      - reason
      - tax_rate
    NewPlanTermsRequest:
      type: object
      description: Terms have either `charges`, or a calendar, multipliers, the prices
        and a tax rate.
      properties:
        first_day:
          type: string
          format: date
        name:
          type: string
          description: For customers.
        on_offer:
          type: boolean
          nullable: true
        charges:
          type: array
          items:
            type: object
          nullable: true
          description: Null for terms in the old form.
        calendar:
          type: string
          nullable: true
          minLength: 1
        multipliers:
          allOf:
          - $ref: '#/components/schemas/MultipliersRequest'
          nullable: true
        energy_prices:
          allOf:
          - $ref: '#/components/schemas/EnergyPricesRequest'
          nullable: true
          description: For each kWh, before tax.
        demand_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: For each kW of coincident peak, a month.
        daily_charge:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        export_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: 0.1 is 10%.
        export_tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: If null, the same as `tax_rate`.
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        moves_to:
          type: string
          nullable: true
          minLength: 1
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        moved_from:
          type: string
          format: date
          description: The day for which this was entered before, to move it from
            there.
        code:
          type: string
          minLength: 1
        carry_forward:
          type: boolean
          default: false
          description: Also change later terms that only carried the old figures along.
      required:
      - code
      - first_day
      - reason
    NewReadCheckRequest:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - first_day
      - last_day
    NewReceiptRequest:
      type: object
      properties:
        reference:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - reference
    NewRetractionRequest:
      type: object
      properties:
        notices:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
        reason:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - notices
      - reason
    NewSignatureRequest:
      type: object
      properties:
        role:
          type: string
          minLength: 1
          description: '`analyst` or `billing_lead`.'
          maxLength: 32
        digest:
          type: string
          minLength: 1
          description: Of what you have read.
          maxLength: 200
      required:
      - digest
      - role
    NewSubmissionRunRequest:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - first_day
      - last_day
    NewSubstitutesRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        meter_point:
          type: string
          minLength: 1
        reads:
          type: array
          items:
            $ref: '#/components/schemas/SubstituteReadRequest'
          maxItems: 20000
      required:
      - meter_point
      - reads
      - reason
    NewTokenRequest:
      type: object
      properties:
        user:
          type: string
          minLength: 1
          maxLength: 150
        name:
          type: string
          minLength: 1
          maxLength: 100
        days:
          type: integer
          maximum: 730
          minimum: 1
          default: 90
      required:
      - name
      - user
    NewUserRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 150
        full_name:
          type: string
          maxLength: 150
        roles:
          type: array
          items:
            enum:
            - tariff
            - analyst
            - billing_ops
            - billing_lead
            - feed
            - auditor
            - admin
            type: string
            description: |-
              * `tariff` - tariff
              * `analyst` - analyst
              * `billing_ops` - billing_ops
              * `billing_lead` - billing_lead
              * `feed` - feed
              * `auditor` - auditor
              * `admin` - admin
            x-spec-enum-id: 77e1e4b2eaafd143
          maxItems: 7
        email:
          oneOf:
          - type: string
            format: email
          - type: string
            maxLength: 0
        password:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - name
      - roles
    NewWebhookRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        url:
          type: string
          minLength: 1
          maxLength: 2000
        types:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 100
      required:
      - name
      - types
      - url
    NewWithdrawalRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        meter_point:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        interval_starts:
          type: array
          items:
            type: string
            format: date-time
          description: Only these half-hours of those days.
          maxItems: 20000
      required:
      - first_day
      - last_day
      - meter_point
      - reason
    Notice:
      type: object
      properties:
        site:
          type: string
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
        revision:
          type: integer
          description: Of the site-day that holds the peak.
        snapshot:
          type: integer
        id:
          type: integer
        state:
          enum:
          - pending
          - sent
          - void
          - retracted
          type: string
          description: |-
            * `pending` - pending
            * `sent` - sent
            * `void` - void
            * `retracted` - retracted
          x-spec-enum-id: 5480c480246892f1
        customer:
          type: string
        plan:
          type: string
        moves_to:
          type: string
        run:
          type: integer
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        channel:
          type: string
          description: '`mail` or `letter`.'
        mail:
          type: integer
          nullable: true
        sent_at:
          type: string
          format: date-time
          nullable: true
        effective_on:
          type: string
          format: date
          nullable: true
        assertion:
          type: integer
          nullable: true
        void_cause:
          type: string
      required:
      - assertion
      - channel
      - customer
      - effective_on
      - first_day
      - id
      - last_day
      - mail
      - moves_to
      - peak_at
      - peak_kw
      - plan
      - revision
      - run
      - sent_at
      - site
      - snapshot
      - state
      - threshold_kw
      - void_cause
    NoticeError:
      type: object
      properties:
        id:
          type: integer
        notice:
          $ref: '#/components/schemas/Notice'
        retraction:
          type: integer
        reason:
          type: string
        entered_on:
          type: string
          format: date
        took_effect:
          type: boolean
        channel:
          type: string
          description: '`mail` or `letter`.'
        told_at:
          type: string
          format: date-time
          nullable: true
      required:
      - channel
      - entered_on
      - id
      - notice
      - reason
      - retraction
      - told_at
      - took_effect
    NoticeErrorPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/NoticeError'
        next:
          type: string
          nullable: true
    NoticePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
        next:
          type: string
          nullable: true
    NoticesToPostRequest:
      type: object
      properties:
        notices:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          maxItems: 50000
        posted_on:
          type: string
          format: date
          nullable: true
          description: By default, each letter's date.
      required:
      - notices
    OmittedSite:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        site:
          type: string
      required:
      - day
      - node
      - site
    OmittedSitePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/OmittedSite'
        next:
          type: string
          nullable: true
    OutrankedRead:
      type: object
      properties:
        meter_point:
          type: string
        day:
          type: string
          format: date
        half_hours:
          type: integer
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - day
      - half_hours
      - kwh
      - meter_point
    OutrankedReadPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/OutrankedRead'
        next:
          type: string
          nullable: true
    ParallelRun:
      type: object
      properties:
        id:
          type: integer
        file_name:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        snapshot:
          type: integer
        notes:
          type: array
          items:
            type: string
        repeats:
          type: integer
          nullable: true
        job:
          type: integer
        started_by:
          type: string
          readOnly: true
          nullable: true
        started_at:
          type: string
          format: date-time
      required:
      - file_name
      - first_day
      - id
      - job
      - last_day
      - notes
      - repeats
      - snapshot
      - started_at
      - started_by
    ParallelRunInFull:
      type: object
      properties:
        id:
          type: integer
        file_name:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        snapshot:
          type: integer
        notes:
          type: array
          items:
            type: string
        repeats:
          type: integer
          nullable: true
        job:
          type: integer
        started_by:
          type: string
          readOnly: true
          nullable: true
        started_at:
          type: string
          format: date-time
        summary:
          allOf:
          - $ref: '#/components/schemas/ParallelSummary'
          description: It is complete once the job is done.
      required:
      - file_name
      - first_day
      - id
      - job
      - last_day
      - notes
      - repeats
      - snapshot
      - started_at
      - started_by
      - summary
    ParallelRunPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ParallelRun'
        next:
          type: string
          nullable: true
    ParallelSummary:
      type: object
      properties:
        counts:
          type: object
          additionalProperties:
            type: integer
          description: By result.
        percent_agreeing:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Of those that both sides billed.
        old_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        new_total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        net_difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        gross_difference:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        by_size:
          type: array
          items:
            $ref: '#/components/schemas/DifferencesOfSize'
        by_cause:
          type: array
          items:
            $ref: '#/components/schemas/DifferencesOfCause'
        by_plan:
          type: array
          items:
            $ref: '#/components/schemas/DifferencesOfPlan'
      required:
      - by_cause
      - by_plan
      - by_size
      - counts
      - gross_difference
      - net_difference
      - new_total
      - old_total
      - percent_agreeing
    ParkedDeadline:
      type: object
      properties:
        name:
          type: string
        'on':
          type: string
          format: date
        days_left:
          type: integer
          description: Below zero once it has passed.
        cost:
          type: string
          description: Of releasing the reads after it.
      required:
      - cost
      - days_left
      - name
      - 'on'
    ParkedDelivery:
      type: object
      properties:
        delivery:
          type: integer
        source:
          type: string
        signed_off:
          type: boolean
        half_hours:
          type: integer
        sites:
          type: integer
        days:
          type: array
          items:
            type: string
            format: date
        deadlines:
          type: array
          items:
            $ref: '#/components/schemas/ParkedDeadline'
      required:
      - days
      - deadlines
      - delivery
      - half_hours
      - signed_off
      - sites
      - source
    ParkedDeliveryPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ParkedDelivery'
        next:
          type: string
          nullable: true
    ParkedRead:
      type: object
      properties:
        id:
          type: integer
        delivery:
          type: integer
        site:
          type: string
        meter_point:
          type: string
        day:
          type: string
          format: date
        half_hours:
          type: integer
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        why:
          type: string
          readOnly: true
          description: '`late`, `boundary` or `not_on_record`.'
      required:
      - day
      - delivery
      - half_hours
      - id
      - kwh
      - meter_point
      - site
      - why
    ParkedReadPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ParkedRead'
        next:
          type: string
          nullable: true
    ParkedRejectionRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        reads:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Ids from `parked-reads/`. Without it, all of the delivery's.
          maxItems: 10000
      required:
      - reason
    PassedCheck:
      type: object
      properties:
        check:
          type: string
        site_days:
          type: integer
      required:
      - check
      - site_days
    PasswordRequest:
      type: object
      properties:
        password:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - password
    PatchedContactChangeRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
        email:
          type: string
          nullable: true
        address:
          type: string
          nullable: true
        version:
          type: integer
          description: Refuse if it is not the latest.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
    PatchedRetailerChangesRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        tax_name:
          type: string
          minLength: 1
          maxLength: 20
        payment_days:
          type: integer
          maximum: 365
          minimum: 0
        logo:
          type: string
          format: binary
        remove_logo:
          type: boolean
          default: false
        details:
          type: string
          description: Address and tax number.
          maxLength: 400
        how_to_pay:
          type: string
          description: How to pay.
          maxLength: 800
        enquiries:
          type: string
          description: Whom to call about an account.
          maxLength: 200
        faults:
          type: string
          description: Whom to call for faults and emergencies.
          maxLength: 200
        complaints:
          type: string
          description: Whom to call with a complaint.
          maxLength: 200
        hardship:
          type: string
          description: Whom to call when it is hard to pay.
          maxLength: 200
        message:
          type: string
          description: A message on every invoice.
          maxLength: 800
    PatchedSiteChangeRequest:
      type: object
      properties:
        address:
          type: string
          description: Of supply.
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        reason:
          type: string
          minLength: 1
          maxLength: 2000
    PatchedSourceChangesRequest:
      type: object
      description: A blank setting leaves the matter to the file.
      properties:
        allowed_lateness_hours:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        time_zone:
          type: string
          minLength: 1
          description: 'For stamps without an offset: `Europe/London`, or `UTC+10`.'
          maxLength: 64
        encoding:
          type: string
          minLength: 1
          maxLength: 32
        date_order:
          enum:
          - day_first
          - month_first
          - ''
          type: string
          description: |-
            * `day_first` - Day first: 31/01/2026
            * `month_first` - Month first: 01/31/2026
          x-spec-enum-id: 38fdfa3e068d0df6
        decimal_mark:
          enum:
          - .
          - ','
          - ''
          type: string
          description: |-
            * `.` - A point: 1,234.5
            * `,` - A comma: 1.234,5
          x-spec-enum-id: c142a79486b8c47a
        stamps:
          enum:
          - start
          - end
          - ''
          type: string
          description: |-
            * `start` - The start of their interval
            * `end` - The end of their interval
          x-spec-enum-id: 396253c82dc0d83a
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        interval_minutes:
          enum:
          - 1
          - 2
          - 3
          - 5
          - 6
          - 10
          - 15
          - 30
          - null
          type: integer
          description: |-
            * `1` - 1 min
            * `2` - 2 min
            * `3` - 3 min
            * `5` - 5 min
            * `6` - 6 min
            * `10` - 10 min
            * `15` - 15 min
            * `30` - 30 min
          x-spec-enum-id: 56524afa3c4d6702
          nullable: true
        columns:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 200
          description: From a column's name to the file's header for it.
        net_values:
          type: boolean
          description: Negative values are export.
        forget_layouts:
          type: boolean
          description: Drops its mappings.
    PatchedWebhookChangesRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        url:
          type: string
          minLength: 1
          maxLength: 2000
        types:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          maxItems: 100
        paused:
          type: boolean
          nullable: true
    Pause:
      type: object
      properties:
        reason:
          type: string
        paused_by:
          type: string
          readOnly: true
          nullable: true
        paused_at:
          type: string
          format: date-time
      required:
      - paused_at
      - paused_by
      - reason
    Placement:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
          nullable: true
        assertion:
          type: integer
        site:
          type: string
        node:
          type: string
      required:
      - assertion
      - first_day
      - last_day
      - node
      - site
    PlacementPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Placement'
        next:
          type: string
          nullable: true
    Plan:
      type: object
      properties:
        code:
          type: string
        name:
          type: string
          nullable: true
        on_offer:
          type: boolean
          nullable: true
        first_day:
          type: string
          format: date
          nullable: true
          description: Of the terms in force today.
        calendar:
          type: string
          nullable: true
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        moves_to:
          type: string
          nullable: true
      required:
      - calendar
      - code
      - first_day
      - moves_to
      - name
      - on_offer
      - threshold_kw
    PlanImport:
      type: object
      properties:
        assertion:
          type: integer
          nullable: true
          description: Null if nothing was saved.
        summary:
          type: string
          description: Empty if nothing differs.
        changed_days:
          type: array
          items:
            type: string
            format: date
          description: Of a calendar or series.
        changes:
          type: array
          items:
            type: string
        notes:
          type: array
          items:
            type: string
          description: Where it stops, what it replaces or leaves out.
        offers:
          type: array
          items:
            $ref: '#/components/schemas/DateOffer'
          description: 'If nothing differs: what could be moved.'
        ignored_columns:
          type: array
          items:
            type: string
          description: Of a sheet.
        touches:
          allOf:
          - $ref: '#/components/schemas/Touched'
          nullable: true
          description: Only in a dry run that would change something.
        charges:
          type: array
          items:
            type: object
            additionalProperties: {}
        in_words:
          type: array
          items:
            type: string
          description: One a charge.
        unsupported:
          type: array
          items:
            type: string
          description: What changes the bill, and was left out.
      required:
      - assertion
      - changed_days
      - charges
      - ignored_columns
      - in_words
      - notes
      - offers
      - summary
      - unsupported
    PlanInFull:
      type: object
      properties:
        code:
          type: string
        horizon:
          type: integer
        terms:
          type: array
          items:
            $ref: '#/components/schemas/PlanVersion'
      required:
      - code
      - horizon
      - terms
    PlanPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Plan'
        next:
          type: string
          nullable: true
    PlanRevenue:
      type: object
      properties:
        plan:
          type: string
          description: Empty for adjustments and write-offs.
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - amount
      - kwh
      - plan
    PlanVersion:
      type: object
      description: Terms have either `charges`, or a calendar, multipliers, the prices
        and a tax rate.
      properties:
        first_day:
          type: string
          format: date
        name:
          type: string
          description: For customers.
        on_offer:
          type: boolean
          nullable: true
        charges:
          type: array
          items:
            type: object
          nullable: true
          description: Null for terms in the old form.
        calendar:
          type: string
          nullable: true
        multipliers:
          allOf:
          - $ref: '#/components/schemas/Multipliers'
          nullable: true
        energy_prices:
          allOf:
          - $ref: '#/components/schemas/EnergyPrices'
          nullable: true
          description: For each kWh, before tax.
        demand_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: For each kW of coincident peak, a month.
        daily_charge:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        export_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: 0.1 is 10%.
        export_tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: If null, the same as `tax_rate`.
        threshold_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        moves_to:
          type: string
          nullable: true
        version:
          type: integer
        assertion:
          type: integer
      required:
      - assertion
      - calendar
      - daily_charge
      - demand_price
      - energy_prices
      - export_price
      - first_day
      - multipliers
      - tax_rate
      - version
    PostedInvoices:
      type: object
      properties:
        marked:
          type: integer
          description: How many of them were waiting to be posted.
      required:
      - marked
    PostedLetterBatch:
      type: object
      properties:
        batch:
          $ref: '#/components/schemas/LetterBatch'
        warnings:
          type: array
          items:
            type: string
      required:
      - batch
      - warnings
    PostedNotices:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
      required:
      - results
    PreviewedMeterPoint:
      type: object
      properties:
        code:
          type: string
        direction:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        half_hours:
          type: integer
        estimated:
          type: integer
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - code
      - direction
      - estimated
      - first_day
      - half_hours
      - kwh
      - last_day
    PreviewedRejection:
      type: object
      properties:
        line:
          type: integer
          nullable: true
        meter_point:
          type: string
        interval_start:
          type: string
          format: date-time
          nullable: true
        cause:
          type: string
      required:
      - cause
      - interval_start
      - line
      - meter_point
    PriceRiseRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        plans:
          type: array
          items:
            type: string
            minLength: 1
          maxItems: 1000
          minItems: 1
        percent:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: 5 is a rise of 5%.
        first_day:
          type: string
          format: date
      required:
      - first_day
      - percent
      - plans
      - reason
    PriceSeries:
      type: object
      properties:
        code:
          type: string
        first_day:
          type: string
          format: date
          nullable: true
        last_day:
          type: string
          format: date
          nullable: true
        day_count:
          type: integer
        incomplete_days:
          type: integer
          description: Days that lack some of their prices.
      required:
      - code
      - day_count
      - first_day
      - incomplete_days
      - last_day
    PriceSeriesPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/PriceSeries'
        next:
          type: string
          nullable: true
    QueuedInvoiceMail:
      type: object
      properties:
        mail:
          type: integer
          description: Follow it at `outbox/ID/`.
      required:
      - mail
    QuotedManifestRequest:
      type: object
      properties:
        id:
          type: integer
          maximum: 9223372036854775807
          minimum: 0
          format: int64
        digest:
          type: string
          minLength: 1
          maxLength: 200
        boundaries:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 64
          description: Exactly the manifest's `boundaries`.
      required:
      - digest
      - id
    RatedInterval:
      type: object
      properties:
        meter_point_id:
          type: string
        site_id:
          type: string
        interval_start:
          type: string
          format: date-time
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        quality:
          enum:
          - actual
          - estimated
          - substitute
          - final_substitute
          type: string
          description: |-
            * `actual` - actual
            * `estimated` - estimated
            * `substitute` - substitute
            * `final_substitute` - final_substitute
          x-spec-enum-id: f9d93178aaca68b5
        contract_version_id:
          type: integer
        calendar_version_id:
          type: integer
        plan_version_id:
          type: integer
        rate_class:
          type: string
        band_multiplier:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        decision_id:
          type: integer
        decided_at:
          type: string
          format: date-time
        rater_revision:
          type: integer
        supersedes:
          type: integer
          nullable: true
      required:
      - band_multiplier
      - calendar_version_id
      - contract_version_id
      - decided_at
      - decision_id
      - interval_start
      - kwh
      - meter_point_id
      - plan_version_id
      - quality
      - rate_class
      - rater_revision
      - site_id
      - supersedes
    RatedIntervalPageAtSnapshot:
      type: object
      required:
      - results
      - next
      - snapshot
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RatedInterval'
        next:
          type: string
          nullable: true
        snapshot:
          type: integer
          nullable: true
    ReadFinding:
      type: object
      properties:
        id:
          type: integer
        rule:
          type: string
          description: One of `validation-rules/`.
        site:
          type: string
          nullable: true
        meter_point:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        holds:
          type: boolean
          description: Whether it holds its reads while it is open.
        state:
          type: string
          description: '`open`, `accepted` or `resolved`.'
        detail:
          type: string
        delivery:
          type: integer
          nullable: true
        correction:
          type: integer
          nullable: true
          description: The delivery that an analyst made.
        raised_at:
          type: string
          format: date-time
        closed_at:
          type: string
          format: date-time
          nullable: true
        closed_by:
          type: string
          readOnly: true
          nullable: true
        reason:
          type: string
      required:
      - closed_at
      - closed_by
      - correction
      - delivery
      - detail
      - first_day
      - holds
      - id
      - last_day
      - meter_point
      - raised_at
      - reason
      - rule
      - site
      - state
    ReadFindingPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ReadFinding'
        next:
          type: string
          nullable: true
    ReasonRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
      required:
      - reason
    Receipt:
      type: object
      properties:
        reference:
          type: string
          maxLength: 200
        recorded_at:
          type: string
          format: date-time
        recorded_by:
          type: string
          readOnly: true
          nullable: true
      required:
      - recorded_at
      - recorded_by
      - reference
    Reconciliation:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        settled_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        unreconciled_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        current_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        variance_percent:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Null if nothing was settled.
        flagged:
          type: boolean
        differing_sites:
          type: integer
        never_sent:
          type: boolean
          description: '`settled_kwh` is of a revision never sent.'
      required:
      - current_kwh
      - day
      - differing_sites
      - flagged
      - never_sent
      - node
      - settled_kwh
      - unreconciled_kwh
      - variance_percent
    ReconciliationPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Reconciliation'
        next:
          type: string
          nullable: true
    RegistrationRequest:
      type: object
      properties:
        register_plan:
          type: string
          minLength: 1
          description: A plan, or `(starter)`.
          maxLength: 64
      required:
      - register_plan
    RejectedHalfHours:
      type: object
      properties:
        half_hours:
          type: integer
      required:
      - half_hours
    RejectedLine:
      type: object
      properties:
        line:
          type: integer
          nullable: true
        meter_point:
          type: string
        interval_start:
          type: string
          format: date-time
          nullable: true
        cause:
          type: string
      required:
      - cause
      - interval_start
      - line
      - meter_point
    RejectedLinePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RejectedLine'
        next:
          type: string
          nullable: true
    RemovedNotice:
      type: object
      properties:
        id:
          type: integer
      required:
      - id
    RestatedMonth:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        amount:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - amount
      - month
    ResultRefusal:
      type: object
      properties:
        code:
          type: string
        detail:
          type: string
      required:
      - code
      - detail
    RetailerChangesRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        tax_name:
          type: string
          minLength: 1
          maxLength: 20
        payment_days:
          type: integer
          maximum: 365
          minimum: 0
        logo:
          type: string
          format: binary
        remove_logo:
          type: boolean
          default: false
        details:
          type: string
          description: Address and tax number.
          maxLength: 400
        how_to_pay:
          type: string
          description: How to pay.
          maxLength: 800
        enquiries:
          type: string
          description: Whom to call about an account.
          maxLength: 200
        faults:
          type: string
          description: Whom to call for faults and emergencies.
          maxLength: 200
        complaints:
          type: string
          description: Whom to call with a complaint.
          maxLength: 200
        hardship:
          type: string
          description: Whom to call when it is hard to pay.
          maxLength: 200
        message:
          type: string
          description: A message on every invoice.
          maxLength: 800
    RetailerDetails:
      type: object
      properties:
        name:
          type: string
          maxLength: 200
        tax_name:
          type: string
          maxLength: 20
        payment_days:
          type: integer
          maximum: 365
          minimum: 0
        details:
          type: string
          description: Address and tax number.
          maxLength: 400
        how_to_pay:
          type: string
          description: How to pay.
          maxLength: 800
        enquiries:
          type: string
          description: Whom to call about an account.
          maxLength: 200
        faults:
          type: string
          description: Whom to call for faults and emergencies.
          maxLength: 200
        complaints:
          type: string
          description: Whom to call with a complaint.
          maxLength: 200
        hardship:
          type: string
          description: Whom to call when it is hard to pay.
          maxLength: 200
        message:
          type: string
          description: A message on every invoice.
          maxLength: 800
    Retraction:
      type: object
      properties:
        id:
          type: integer
        notices:
          type: array
          items:
            type: integer
          readOnly: true
        state:
          enum:
          - awaiting_signatures
          - completed
          - cancelled
          type: string
          description: |-
            * `awaiting_signatures` - awaiting_signatures
            * `completed` - completed
            * `cancelled` - cancelled
          x-spec-enum-id: 4ee6ce48f79ec6ef
        digest:
          type: string
        reason:
          type: string
        requested_by:
          type: string
          readOnly: true
          nullable: true
        snapshot:
          type: integer
          nullable: true
          description: If a publication drafted it.
        created_at:
          type: string
          format: date-time
        decided_at:
          type: string
          format: date-time
          nullable: true
        cancel_reason:
          type: string
        assertion:
          type: integer
          nullable: true
      required:
      - assertion
      - cancel_reason
      - created_at
      - decided_at
      - digest
      - id
      - notices
      - reason
      - requested_by
      - snapshot
      - state
    RetractionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Retraction'
        next:
          type: string
          nullable: true
    RevocationRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
    RightDirectionRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        meter_point:
          type: string
          minLength: 1
        direction:
          enum:
          - import
          - export
          type: string
          description: |-
            * `import` - Import
            * `export` - Export
          x-spec-enum-id: 3489b92c497d9f5a
      required:
      - direction
      - meter_point
      - reason
    RunOfDays:
      type: object
      properties:
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - first_day
      - last_day
    RunPosition:
      type: object
      properties:
        run:
          type: string
        cut_off:
          type: string
          format: date-time
        taken:
          type: boolean
          description: If not, the figures are the position as it stands.
        is_last:
          type: boolean
          description: Only the last run is the `MARKET` boundary.
        node:
          type: string
        submission:
          type: integer
          nullable: true
        revision:
          type: integer
          nullable: true
        sent:
          type: boolean
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
        change_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: From the run before.
      required:
      - change_kwh
      - cut_off
      - is_last
      - net_kwh
      - node
      - revision
      - run
      - sent
      - submission
      - taken
    RunPositions:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/RunPosition'
      required:
      - results
    SavedLayout:
      type: object
      properties:
        columns:
          type: object
          additionalProperties:
            type: string
            maxLength: 200
          description: From a column's name to the file's header for it, or to its
            place, as `#3`.
        values:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
              maxLength: 32
          description: For `direction` and `quality`, from each of the file's values
            to its meaning.
        ignored:
          type: array
          items:
            type: string
            maxLength: 200
          description: Headers of columns to pass over, whatever they say.
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        net_values:
          type: boolean
          description: Negative values are export.
        headers:
          type: array
          items:
            type: string
      required:
      - headers
    SavedLayoutRequest:
      type: object
      properties:
        columns:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 200
          description: From a column's name to the file's header for it, or to its
            place, as `#3`.
        values:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: string
              minLength: 1
              maxLength: 32
          description: For `direction` and `quality`, from each of the file's values
            to its meaning.
        ignored:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          description: Headers of columns to pass over, whatever they say.
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        net_values:
          type: boolean
          description: Negative values are export.
        headers:
          type: array
          items:
            type: string
            minLength: 1
      required:
      - headers
    Schedule:
      type: object
      properties:
        go_live:
          type: string
          format: date
          nullable: true
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        pause:
          allOf:
          - $ref: '#/components/schemas/Pause'
          nullable: true
        forecast:
          allOf:
          - $ref: '#/components/schemas/Forecast'
          nullable: true
          description: Only in the answer to a dry run.
        stopped_by:
          type: integer
          nullable: true
          description: The job that failed.
        upcoming:
          type: array
          items:
            $ref: '#/components/schemas/Upcoming'
      required:
      - forecast
      - go_live
      - pause
      - stopped_by
      - upcoming
    ScheduledRun:
      type: object
      properties:
        day:
          type: string
          format: date
        duty:
          type: string
        title:
          type: string
        state:
          type: string
        due_at:
          type: string
          format: date-time
        started_at:
          type: string
          format: date-time
        job:
          type: integer
          nullable: true
        passed_over_because:
          type: string
      required:
      - day
      - due_at
      - duty
      - job
      - passed_over_because
      - started_at
      - state
      - title
    ScheduledRunPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ScheduledRun'
        next:
          type: string
          nullable: true
    SentSubmissions:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Submission'
      required:
      - results
    SeriesDay:
      type: object
      properties:
        day:
          type: string
          format: date
        version:
          type: integer
        assertion:
          type: integer
        prices:
          type: array
          items:
            $ref: '#/components/schemas/HalfHourPrice'
      required:
      - assertion
      - day
      - prices
      - version
    SeriesDayPageAtHorizon:
      type: object
      required:
      - results
      - next
      - horizon
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SeriesDay'
        next:
          type: string
          nullable: true
        horizon:
          type: integer
          nullable: true
    SetAccountCode:
      type: object
      properties:
        account:
          enum:
          - receivables
          - tax
          - revenue
          - adjustments
          - written_off
          type: string
          description: |-
            * `receivables` - receivables
            * `tax` - tax
            * `revenue` - revenue
            * `adjustments` - adjustments
            * `written_off` - written_off
          x-spec-enum-id: e51666d0be5102fa
        charge:
          type: string
          default: ''
          maxLength: 64
        code:
          type: string
          maxLength: 64
        first_day:
          type: string
          format: date
        set_by:
          type: string
          readOnly: true
          nullable: true
        set_at:
          type: string
          format: date-time
      required:
      - account
      - code
      - first_day
      - set_at
      - set_by
    SetAccountCodePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SetAccountCode'
        next:
          type: string
          nullable: true
    SheetOfNoticesRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        file:
          type: string
          format: binary
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        encoding:
          type: string
          minLength: 1
          maxLength: 40
        dry_run:
          type: boolean
          default: false
      required:
      - file
      - reason
    SheetOfPricesRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        file:
          type: string
          format: binary
        date_order:
          enum:
          - day_first
          - month_first
          type: string
          description: |-
            * `day_first` - Day first: 31/12/2026
            * `month_first` - Month first: 12/31/2026
          x-spec-enum-id: 0a00b101ee8ec8d1
        encoding:
          type: string
          minLength: 1
          maxLength: 40
        time_zone:
          type: string
          minLength: 1
          maxLength: 64
        unit:
          enum:
          - per_kwh
          - cents_per_kwh
          - per_mwh
          type: string
          x-spec-enum-id: 71dd4af910fddd10
          description: |-
            If the header doesn't say; else per kWh.

            * `per_kwh` - per_kwh
            * `cents_per_kwh` - cents_per_kwh
            * `per_mwh` - per_mwh
      required:
      - file
      - reason
    SignOff:
      type: object
      properties:
        signed_by:
          type: string
          description: Who, at the metering agent.
          maxLength: 200
        reference:
          type: string
          maxLength: 200
        recorded_by:
          type: string
          readOnly: true
          nullable: true
        recorded_at:
          type: string
          format: date-time
          readOnly: true
      required:
      - recorded_at
      - recorded_by
      - reference
      - signed_by
    SignOffRequest:
      type: object
      properties:
        signed_by:
          type: string
          minLength: 1
          description: Who, at the metering agent.
          maxLength: 200
        reference:
          type: string
          minLength: 1
          maxLength: 200
      required:
      - reference
      - signed_by
    Signature:
      type: object
      properties:
        role:
          enum:
          - tariff
          - analyst
          - billing_ops
          - billing_lead
          - feed
          - auditor
          - admin
          type: string
          description: |-
            * `tariff` - tariff
            * `analyst` - analyst
            * `billing_ops` - billing_ops
            * `billing_lead` - billing_lead
            * `feed` - feed
            * `auditor` - auditor
            * `admin` - admin
          x-spec-enum-id: 77e1e4b2eaafd143
        signer:
          type: string
          readOnly: true
          nullable: true
        digest:
          type: string
        boundaries:
          type: array
          items:
            type: string
        via:
          enum:
          - page
          - token
          type: string
          description: |-
            * `page` - page
            * `token` - token
          x-spec-enum-id: 1f5adbede649f88f
        credential:
          type: string
          description: '`password`, `single_sign_on` or `token`; empty if it wasn''t
            recorded.'
        credential_issuers:
          type: array
          items:
            type: string
          nullable: true
          description: Who issued it, then who issued theirs. Empty for the command
            line or set-up.
        signed_at:
          type: string
          format: date-time
      required:
      - boundaries
      - credential
      - credential_issuers
      - digest
      - role
      - signed_at
      - signer
      - via
    SignedRetraction:
      type: object
      properties:
        id:
          type: integer
        notices:
          type: array
          items:
            type: integer
          readOnly: true
        state:
          enum:
          - awaiting_signatures
          - completed
          - cancelled
          type: string
          description: |-
            * `awaiting_signatures` - awaiting_signatures
            * `completed` - completed
            * `cancelled` - cancelled
          x-spec-enum-id: 4ee6ce48f79ec6ef
        digest:
          type: string
        reason:
          type: string
        requested_by:
          type: string
          readOnly: true
          nullable: true
        snapshot:
          type: integer
          nullable: true
          description: If a publication drafted it.
        created_at:
          type: string
          format: date-time
        decided_at:
          type: string
          format: date-time
          nullable: true
        cancel_reason:
          type: string
        assertion:
          type: integer
          nullable: true
        signatures:
          type: array
          items:
            $ref: '#/components/schemas/Signature'
      required:
      - assertion
      - cancel_reason
      - created_at
      - decided_at
      - digest
      - id
      - notices
      - reason
      - requested_by
      - signatures
      - snapshot
      - state
    SilentMeterPoint:
      type: object
      properties:
        meter_point:
          type: string
        site:
          type: string
        last_day:
          type: string
          format: date
      required:
      - last_day
      - meter_point
      - site
    SilentMeterPointPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SilentMeterPoint'
        next:
          type: string
          nullable: true
    Site:
      type: object
      properties:
        address:
          type: string
          description: Of supply.
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        code:
          type: string
        plan:
          type: string
          nullable: true
        customer:
          type: string
          nullable: true
        node:
          type: string
          nullable: true
        meter_point_count:
          type: integer
      required:
      - code
      - customer
      - meter_point_count
      - node
      - plan
    SiteDay:
      type: object
      properties:
        revision:
          type: integer
        snapshot:
          type: integer
          description: The one that published this revision.
        closed:
          type: boolean
        horizons:
          type: object
          additionalProperties:
            type: integer
        import_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Imported.
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
          nullable: true
        estimated_intervals:
          type: integer
        missing_intervals:
          type: integer
          description: Above zero while it is incomplete.
        site:
          type: string
        day:
          type: string
          format: date
      required:
      - closed
      - day
      - estimated_intervals
      - export_kwh
      - horizons
      - import_kwh
      - kwh_by_class
      - missing_intervals
      - peak_at
      - peak_kw
      - revision
      - site
      - snapshot
    SiteDayDifference:
      type: object
      properties:
        site:
          type: string
        day:
          type: string
          format: date
        before:
          allOf:
          - $ref: '#/components/schemas/DifferenceSide'
          nullable: true
          description: Null if the site-day is new.
        after:
          allOf:
          - $ref: '#/components/schemas/DifferenceSide'
          nullable: true
          description: Null if the site-day is withdrawn.
      required:
      - after
      - before
      - day
      - site
    SiteDayDifferenceInFull:
      type: object
      properties:
        site:
          type: string
        day:
          type: string
          format: date
        before:
          allOf:
          - $ref: '#/components/schemas/DifferenceSide'
          nullable: true
          description: Null if the site-day is new.
        after:
          allOf:
          - $ref: '#/components/schemas/DifferenceSide'
          nullable: true
          description: Null if the site-day is withdrawn.
        half_hours:
          type: array
          items:
            $ref: '#/components/schemas/HalfHourDifference'
      required:
      - after
      - before
      - day
      - half_hours
      - site
    SiteDayDifferencePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SiteDayDifference'
        next:
          type: string
          nullable: true
    SiteDayFigures:
      type: object
      properties:
        revision:
          type: integer
        snapshot:
          type: integer
          description: The one that published this revision.
        closed:
          type: boolean
        horizons:
          type: object
          additionalProperties:
            type: integer
        import_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Imported.
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
          nullable: true
        estimated_intervals:
          type: integer
        missing_intervals:
          type: integer
          description: Above zero while it is incomplete.
      required:
      - closed
      - estimated_intervals
      - export_kwh
      - horizons
      - import_kwh
      - kwh_by_class
      - missing_intervals
      - peak_at
      - peak_kw
      - revision
      - snapshot
    SiteDayPageAtSnapshot:
      type: object
      required:
      - results
      - next
      - snapshot
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SiteDay'
        next:
          type: string
          nullable: true
        snapshot:
          type: integer
          nullable: true
    SiteDayRevision:
      type: object
      properties:
        revision:
          type: integer
        snapshot:
          type: integer
          description: The one that published this revision.
        closed:
          type: boolean
        horizons:
          type: object
          additionalProperties:
            type: integer
        import_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: Imported.
        peak_kw:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        peak_at:
          type: string
          format: date-time
          nullable: true
        estimated_intervals:
          type: integer
        missing_intervals:
          type: integer
          description: Above zero while it is incomplete.
        site:
          type: string
        day:
          type: string
          format: date
        void:
          type: boolean
          description: It withdraws the site-day.
        reason:
          type: string
        cause:
          enum:
          - delivery
          - close
          - assertion
          - manifest
          type: string
          description: |-
            * `delivery` - delivery
            * `close` - close
            * `assertion` - assertion
            * `manifest` - manifest
          x-spec-enum-id: 9ebf604d039ba02b
        cause_id:
          type: integer
          description: The delivery, job, assertion or manifest.
        published_at:
          type: string
          format: date-time
        previous:
          allOf:
          - $ref: '#/components/schemas/SiteDayFigures'
          nullable: true
          description: The figures that it replaced.
      required:
      - cause
      - cause_id
      - closed
      - day
      - estimated_intervals
      - export_kwh
      - horizons
      - import_kwh
      - kwh_by_class
      - missing_intervals
      - peak_at
      - peak_kw
      - previous
      - published_at
      - reason
      - revision
      - site
      - snapshot
      - void
    SiteDayRevisionPageAtSnapshot:
      type: object
      required:
      - results
      - next
      - snapshot
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SiteDayRevision'
        next:
          type: string
          nullable: true
        snapshot:
          type: integer
          nullable: true
    SiteOnDay:
      type: object
      properties:
        address:
          type: string
          description: Of supply.
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        code:
          type: string
        day:
          type: string
          format: date
        horizon:
          type: integer
        plan:
          type: string
          nullable: true
          description: Null while it is not supplied.
        customer:
          allOf:
          - $ref: '#/components/schemas/Customer'
          nullable: true
        node:
          type: string
          nullable: true
        meter_points:
          type: array
          items:
            $ref: '#/components/schemas/MeterPoint'
        billing_cycle:
          allOf:
          - $ref: '#/components/schemas/BillingCycle'
          nullable: true
          description: 'Null: the calendar month.'
      required:
      - billing_cycle
      - code
      - customer
      - day
      - horizon
      - meter_points
      - node
      - plan
    SitePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Site'
        next:
          type: string
          nullable: true
    SiteToAddRequest:
      type: object
      properties:
        address:
          type: string
          description: Of supply.
        bills_from:
          type: string
          format: date
          nullable: true
          description: Earlier days were billed elsewhere.
        code:
          type: string
          minLength: 1
        node:
          type: string
          minLength: 1
        customer:
          allOf:
          - $ref: '#/components/schemas/CustomerRequest'
          nullable: true
        plan:
          type: string
          minLength: 1
        first_day:
          type: string
          format: date
        meter_points:
          type: array
          items:
            $ref: '#/components/schemas/MeterPointRequest'
        billing_cycle:
          allOf:
          - $ref: '#/components/schemas/BillingCycleRequest'
          nullable: true
        earlier_contracts:
          type: array
          items:
            $ref: '#/components/schemas/EarlierContractRequest'
          maxItems: 100
      required:
      - code
      - first_day
      - meter_points
      - node
      - plan
    SitesToAddRequest:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 2000
        dry_run:
          type: boolean
          default: false
          description: Say what it would do; save nothing.
        unchanged_since:
          type: integer
          maximum: 2147483647
          minimum: 0
          description: Refuse if an assertion after this one changed the same thing.
        sites:
          type: array
          items:
            $ref: '#/components/schemas/SiteToAddRequest'
          maxItems: 100000
          minItems: 1
      required:
      - reason
      - sites
    Source:
      type: object
      description: A blank setting leaves the matter to the file.
      properties:
        allowed_lateness_hours:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        time_zone:
          type: string
          description: 'For stamps without an offset: `Europe/London`, or `UTC+10`.'
          maxLength: 64
        encoding:
          type: string
          maxLength: 32
        date_order:
          enum:
          - day_first
          - month_first
          - ''
          type: string
          description: |-
            * `day_first` - Day first: 31/01/2026
            * `month_first` - Month first: 01/31/2026
          x-spec-enum-id: 38fdfa3e068d0df6
        decimal_mark:
          enum:
          - .
          - ','
          - ''
          type: string
          description: |-
            * `.` - A point: 1,234.5
            * `,` - A comma: 1.234,5
          x-spec-enum-id: c142a79486b8c47a
        stamps:
          enum:
          - start
          - end
          - ''
          type: string
          description: |-
            * `start` - The start of their interval
            * `end` - The end of their interval
          x-spec-enum-id: 396253c82dc0d83a
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        interval_minutes:
          enum:
          - 1
          - 2
          - 3
          - 5
          - 6
          - 10
          - 15
          - 30
          - null
          type: integer
          description: |-
            * `1` - 1 min
            * `2` - 2 min
            * `3` - 3 min
            * `5` - 5 min
            * `6` - 6 min
            * `10` - 10 min
            * `15` - 15 min
            * `30` - 30 min
          x-spec-enum-id: 56524afa3c4d6702
          nullable: true
        columns:
          type: object
          additionalProperties:
            type: string
            maxLength: 200
          description: From a column's name to the file's header for it.
        net_values:
          type: boolean
          description: Negative values are export.
        code:
          type: string
          maxLength: 64
        layouts:
          type: array
          items:
            $ref: '#/components/schemas/SavedLayout'
          readOnly: true
          description: Its mappings, by their headers.
      required:
      - code
      - layouts
    SourceDelays:
      type: object
      properties:
        half_hours:
          type: integer
          description: Those measured; duplicates are left out.
        delay_hours:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
            nullable: true
          description: Within which 50% (`p50`), 95% (`p95`), 99% (`p99`) and all
            (`worst`) came.
        allowed_lateness_hours:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        late_half_hours:
          type: integer
          description: Under that allowance.
      required:
      - allowed_lateness_hours
      - delay_hours
      - half_hours
      - late_half_hours
    SourcePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Source'
        next:
          type: string
          nullable: true
    SourceRequest:
      type: object
      description: A blank setting leaves the matter to the file.
      properties:
        allowed_lateness_hours:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        time_zone:
          type: string
          minLength: 1
          description: 'For stamps without an offset: `Europe/London`, or `UTC+10`.'
          maxLength: 64
        encoding:
          type: string
          minLength: 1
          maxLength: 32
        date_order:
          enum:
          - day_first
          - month_first
          - ''
          type: string
          description: |-
            * `day_first` - Day first: 31/01/2026
            * `month_first` - Month first: 01/31/2026
          x-spec-enum-id: 38fdfa3e068d0df6
        decimal_mark:
          enum:
          - .
          - ','
          - ''
          type: string
          description: |-
            * `.` - A point: 1,234.5
            * `,` - A comma: 1.234,5
          x-spec-enum-id: c142a79486b8c47a
        stamps:
          enum:
          - start
          - end
          - ''
          type: string
          description: |-
            * `start` - The start of their interval
            * `end` - The end of their interval
          x-spec-enum-id: 396253c82dc0d83a
        unit:
          enum:
          - kWh
          - Wh
          - MWh
          - kW
          - W
          - ''
          type: string
          description: |-
            * `kWh` - kWh
            * `Wh` - Wh
            * `MWh` - MWh
            * `kW` - Average kW
            * `W` - Average W
          x-spec-enum-id: 924332f1a43454c2
        interval_minutes:
          enum:
          - 1
          - 2
          - 3
          - 5
          - 6
          - 10
          - 15
          - 30
          - null
          type: integer
          description: |-
            * `1` - 1 min
            * `2` - 2 min
            * `3` - 3 min
            * `5` - 5 min
            * `6` - 6 min
            * `10` - 10 min
            * `15` - 15 min
            * `30` - 30 min
          x-spec-enum-id: 56524afa3c4d6702
          nullable: true
        columns:
          type: object
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 200
          description: From a column's name to the file's header for it.
        net_values:
          type: boolean
          description: Negative values are export.
        code:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - code
    Started:
      type: object
      properties:
        job:
          type: integer
          description: Follow it at `jobs/ID/`.
      required:
      - job
    Statement:
      type: object
      properties:
        id:
          type: integer
        customer:
          type: string
        run:
          type: integer
        invoices:
          type: array
          items:
            type: integer
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        issued_at:
          type: string
          format: date-time
      required:
      - customer
      - id
      - invoices
      - issued_at
      - run
      - total
    StatementChoice:
      type: object
      properties:
        customer:
          type: string
        wanted:
          type: boolean
          default: true
      required:
      - customer
    StatementChoiceRequest:
      type: object
      properties:
        customer:
          type: string
          minLength: 1
        wanted:
          type: boolean
          default: true
      required:
      - customer
    StatementCustomer:
      type: object
      properties:
        customer:
          type: string
      required:
      - customer
    StatementCustomerPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/StatementCustomer'
        next:
          type: string
          nullable: true
    StatementPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Statement'
        next:
          type: string
          nullable: true
    StreamBatch:
      type: object
      properties:
        source:
          type: string
        topic:
          type: string
        partition:
          type: integer
        delivery:
          type: integer
        first_offset:
          type: integer
        last_offset:
          type: integer
        messages:
          type: integer
      required:
      - delivery
      - first_offset
      - last_offset
      - messages
      - partition
      - source
      - topic
    StreamBatchPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/StreamBatch'
        next:
          type: string
          nullable: true
    StreamPartition:
      type: object
      properties:
        source:
          type: string
        topic:
          type: string
        partition:
          type: integer
        next_offset:
          type: integer
        messages:
          type: integer
        bad_messages:
          type: integer
        expired_offsets:
          type: integer
          description: Deleted by Kafka before they were read.
        skipped_offsets:
          type: integer
          description: 'Gaps: transactions, or compaction.'
        stored_at:
          type: string
          format: date-time
          nullable: true
        retired:
          type: boolean
          description: It was started over.
      required:
      - bad_messages
      - expired_offsets
      - messages
      - next_offset
      - partition
      - retired
      - skipped_offsets
      - source
      - stored_at
      - topic
    StreamPartitionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/StreamPartition'
        next:
          type: string
          nullable: true
    Submission:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        id:
          type: integer
        snapshot:
          type: integer
        kwh_by_half_hour:
          type: array
          items:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        changed_sites:
          type: integer
        made_at:
          type: string
          format: date-time
        revision:
          type: integer
        sites:
          type: integer
        receipt:
          allOf:
          - $ref: '#/components/schemas/Receipt'
          nullable: true
        sent_at:
          type: string
          format: date-time
          nullable: true
          description: When it was recorded as sent.
      required:
      - changed_sites
      - day
      - id
      - kwh_by_class
      - kwh_by_half_hour
      - made_at
      - net_kwh
      - node
      - receipt
      - revision
      - sent_at
      - sites
      - snapshot
    SubmissionPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Submission'
        next:
          type: string
          nullable: true
    SubmittedDay:
      type: object
      properties:
        day:
          type: string
          format: date
        state:
          enum:
          - open
          - settled
          type: string
          description: |-
            * `open` - open
            * `settled` - settled
          x-spec-enum-id: c5aaa59d757f955e
        window_closes:
          type: string
          format: date-time
        submitted_at:
          type: string
          format: date-time
        submitted_by:
          type: string
          readOnly: true
          nullable: true
      required:
      - day
      - state
      - submitted_at
      - submitted_by
      - window_closes
    SubmittedDayPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/SubmittedDay'
        next:
          type: string
          nullable: true
    SubstituteReadRequest:
      type: object
      properties:
        interval_start:
          type: string
          format: date-time
        kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
      required:
      - interval_start
      - kwh
    Token:
      type: object
      properties:
        id:
          type: integer
        user:
          type: string
        name:
          type: string
        state:
          enum:
          - active
          - expired
          - revoked
          type: string
          description: |-
            * `active` - active
            * `expired` - expired
            * `revoked` - revoked
          x-spec-enum-id: 4b9a94689f27aefb
        issued_by:
          type: string
          readOnly: true
          nullable: true
        issued_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - id
      - issued_at
      - issued_by
      - name
      - state
      - user
    TokenPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          type: string
          nullable: true
    Touched:
      type: object
      properties:
        sites:
          type: integer
        open_site_days:
          type: integer
        closed_site_days:
          type: integer
        first_day:
          type: string
          format: date
          nullable: true
        last_day:
          type: string
          format: date
          nullable: true
        boundaries:
          type: array
          items:
            type: string
        complete:
          type: boolean
          description: If not, the counts are lower bounds.
      required:
      - boundaries
      - closed_site_days
      - complete
      - first_day
      - last_day
      - open_site_days
      - sites
    UnbilledDays:
      type: object
      properties:
        site:
          type: string
        customer:
          type: string
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
      required:
      - customer
      - first_day
      - last_day
      - month
      - site
    UnbilledDaysPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/UnbilledDays'
        next:
          type: string
          nullable: true
    UnbilledRevenue:
      type: object
      properties:
        total:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: Before tax. Null until its job has ended.
        on_open_days:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          nullable: true
          description: The part that days not yet closed add.
        estimated_days:
          type: integer
          nullable: true
        unpriced_days:
          type: integer
          nullable: true
          description: With nothing to go by.
        day:
          type: string
          format: date
        snapshot:
          type: integer
      required:
      - day
      - estimated_days
      - on_open_days
      - snapshot
      - total
      - unpriced_days
    UnmatchedMeterPoint:
      type: object
      properties:
        meter_point:
          type: string
        first_day:
          type: string
          format: date
        last_day:
          type: string
          format: date
        half_hours:
          type: integer
      required:
      - first_day
      - half_hours
      - last_day
      - meter_point
    UnmatchedMeterPointPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/UnmatchedMeterPoint'
        next:
          type: string
          nullable: true
    UnratedSiteDay:
      type: object
      properties:
        site:
          type: string
        day:
          type: string
          format: date
        code:
          type: string
          readOnly: true
        cause:
          type: string
        wants_close:
          type: boolean
          description: It will be closed once it can be computed.
      required:
      - cause
      - code
      - day
      - site
      - wants_close
    UnratedSiteDayPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/UnratedSiteDay'
        next:
          type: string
          nullable: true
    UnreconciledLine:
      type: object
      properties:
        node:
          type: string
        day:
          type: string
          format: date
        net_kwh:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        kwh_by_class:
          type: object
          additionalProperties:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        id:
          type: integer
        snapshot:
          type: integer
        kwh_by_half_hour:
          type: array
          items:
            type: string
            format: decimal
            pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        changed_sites:
          type: integer
        made_at:
          type: string
          format: date-time
        manifest:
          type: integer
          nullable: true
        cause:
          type: string
        reason:
          type: string
      required:
      - cause
      - changed_sites
      - day
      - id
      - kwh_by_class
      - kwh_by_half_hour
      - made_at
      - manifest
      - net_kwh
      - node
      - reason
      - snapshot
    UnreconciledLinePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/UnreconciledLine'
        next:
          type: string
          nullable: true
    Upcoming:
      type: object
      properties:
        at:
          type: string
          format: date-time
        kind:
          type: string
        title:
          type: string
      required:
      - at
      - kind
      - title
    UpcomingReader:
      type: object
      properties:
        job:
          enum:
          - bill_run
          - market_window
          - eligibility_run
          type: string
          description: |-
            * `bill_run` - bill_run
            * `market_window` - market_window
            * `eligibility_run` - eligibility_run
          x-spec-enum-id: d170eeba848e36db
        day:
          type: string
          format: date
        effect:
          type: string
      required:
      - day
      - effect
      - job
    User:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        full_name:
          type: string
        email:
          type: string
        roles:
          type: array
          items:
            enum:
            - tariff
            - analyst
            - billing_ops
            - billing_lead
            - feed
            - auditor
            - admin
            type: string
            description: |-
              * `tariff` - tariff
              * `analyst` - analyst
              * `billing_ops` - billing_ops
              * `billing_lead` - billing_lead
              * `feed` - feed
              * `auditor` - auditor
              * `admin` - admin
            x-spec-enum-id: 77e1e4b2eaafd143
          maxItems: 7
        active:
          type: boolean
        last_sign_in:
          type: string
          format: date-time
          nullable: true
        version:
          type: string
          readOnly: true
          description: To quote in an edit.
      required:
      - active
      - email
      - full_name
      - id
      - last_sign_in
      - name
      - roles
      - version
    UserEditRequest:
      type: object
      properties:
        full_name:
          type: string
          maxLength: 150
        roles:
          type: array
          items:
            enum:
            - tariff
            - analyst
            - billing_ops
            - billing_lead
            - feed
            - auditor
            - admin
            type: string
            description: |-
              * `tariff` - tariff
              * `analyst` - analyst
              * `billing_ops` - billing_ops
              * `billing_lead` - billing_lead
              * `feed` - feed
              * `auditor` - auditor
              * `admin` - admin
            x-spec-enum-id: 77e1e4b2eaafd143
          maxItems: 7
        email:
          oneOf:
          - type: string
            format: email
          - type: string
            maxLength: 0
        version:
          type: string
          minLength: 1
          description: As last read. Refused if it has changed since.
      required:
      - email
      - roles
      - version
    UserPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/User'
        next:
          type: string
          nullable: true
    ValidationRule:
      type: object
      properties:
        mode:
          enum:
          - 'off'
          - warns
          - holds
          type: string
          description: |-
            * `off` - off
            * `warns` - warns
            * `holds` - holds
          x-spec-enum-id: 5fce373f0915f663
        limits:
          type: object
          additionalProperties:
            type: integer
        rule:
          type: string
        sentence:
          type: string
          description: What it finds, with its limits.
      required:
      - mode
      - rule
      - sentence
    ValidationRuleEditRequest:
      type: object
      properties:
        mode:
          enum:
          - 'off'
          - warns
          - holds
          type: string
          description: |-
            * `off` - off
            * `warns` - warns
            * `holds` - holds
          x-spec-enum-id: 5fce373f0915f663
        limits:
          type: object
          additionalProperties:
            type: integer
      required:
      - mode
    ValidationRules:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/ValidationRule'
        next:
          type: string
          nullable: true
      required:
      - next
      - results
    Verification:
      type: object
      properties:
        id:
          type: integer
          description: Also its job's.
        state:
          enum:
          - queued
          - running
          - done
          - failed
          type: string
          description: |-
            * `queued` - queued
            * `running` - running
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: edea750ce1b1fa81
        started_by:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        revisions:
          type: integer
          nullable: true
        count:
          type: integer
          nullable: true
          description: Of differences; null until it is done.
      required:
      - count
      - created_at
      - id
      - revisions
      - started_by
      - state
    VerificationInFull:
      type: object
      properties:
        id:
          type: integer
          description: Also its job's.
        state:
          enum:
          - queued
          - running
          - done
          - failed
          type: string
          description: |-
            * `queued` - queued
            * `running` - running
            * `done` - done
            * `failed` - failed
          x-spec-enum-id: edea750ce1b1fa81
        started_by:
          type: string
          readOnly: true
          nullable: true
        created_at:
          type: string
          format: date-time
        revisions:
          type: integer
          nullable: true
        count:
          type: integer
          nullable: true
          description: Of differences; null until it is done.
        differences:
          type: array
          items:
            type: string
          nullable: true
          description: The first 1,000.
      required:
      - count
      - created_at
      - differences
      - id
      - revisions
      - started_by
      - state
    VerificationPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Verification'
        next:
          type: string
          nullable: true
    VerificationReport:
      type: object
      properties:
        digest:
          type: string
        checks:
          type: array
          items:
            $ref: '#/components/schemas/PassedCheck'
      required:
      - checks
      - digest
    VersionedCustomer:
      type: object
      description: A known customer may be sent as its code alone.
      properties:
        name:
          type: string
        email:
          type: string
          nullable: true
        address:
          type: string
          nullable: true
        code:
          type: string
        version:
          type: integer
          readOnly: true
      required:
      - code
      - version
    WaitingInvoice:
      type: object
      properties:
        site:
          type: string
        customer:
          type: string
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        reason:
          type: string
          description: '`held`, `undecided` or `unclosed`.'
        detail:
          type: string
        manifest:
          type: integer
          nullable: true
        since:
          type: string
          format: date-time
      required:
      - customer
      - detail
      - manifest
      - month
      - reason
      - since
      - site
    WaitingInvoicePage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WaitingInvoice'
        next:
          type: string
          nullable: true
    Webhook:
      type: object
      properties:
        id:
          type: integer
        name:
          type: string
        url:
          type: string
          readOnly: true
          description: Whole for admins, and else only its host.
        types:
          type: array
          items:
            type: string
        state:
          type: string
          description: '`active` or `paused`.'
        failures:
          type: integer
          description: Attempts that have failed in a row.
        pending:
          type: integer
          description: Events that wait to be sent, or sent again.
        failed:
          type: integer
          description: Events that were given up on.
      required:
      - failed
      - failures
      - id
      - name
      - pending
      - state
      - types
      - url
    WebhookAttempt:
      type: object
      properties:
        message:
          type: integer
        webhook_id:
          type: string
        event:
          type: integer
          nullable: true
        type:
          type: string
        state:
          type: string
          description: The message's, now.
        at:
          type: string
          format: date-time
        status:
          type: integer
          nullable: true
        error:
          type: string
        milliseconds:
          type: integer
      required:
      - at
      - error
      - event
      - message
      - milliseconds
      - state
      - status
      - type
      - webhook_id
    WebhookAttemptPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/WebhookAttempt'
        next:
          type: string
          nullable: true
    WebhookPage:
      type: object
      required:
      - results
      - next
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next:
          type: string
          nullable: true
    WebhookReplayRequest:
      type: object
      properties:
        messages:
          type: array
          items:
            type: integer
            maximum: 9223372036854775807
            minimum: 1
            format: int64
          description: Without it, every event that is not delivered.
          maxItems: 10000
    WebhookReplayed:
      type: object
      properties:
        replayed:
          type: integer
      required:
      - replayed
    WebhookSecret:
      type: object
      properties:
        id:
          type: integer
        secret:
          type: string
          description: For checking `webhook-signature`.
      required:
      - id
      - secret
    WebhookTest:
      type: object
      properties:
        message:
          type: integer
        webhook_id:
          type: string
      required:
      - message
      - webhook_id
    Work:
      type: object
      properties:
        title:
          type: string
        url:
          type: string
          description: Its page.
      required:
      - title
      - url
  securitySchemes:
    token:
      type: http
      scheme: bearer

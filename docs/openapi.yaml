openapi: 3.0.3
info:
  title: Larkspur
  version: '1'
  description: Decimals are exact strings. Days are ISO dates. Instants carry an offset.
paths:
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
  /api/v1/assertions/:
    get:
      operationId: assertions_list
      description: Every change to reference data, newest first.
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
      description: An assertion, and what it changed in sentences.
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
      description: Audits of another system's rated intervals, newest first. They
        change nothing.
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
        Audits of another system's rated intervals, newest first. They change nothing.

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
      description: What was audited and, once its job is done, the totals.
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
      description: The export, as it was uploaded.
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
      description: Each node's imported kWh times their multipliers, three ways.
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
      description: Each site-day's peak three ways. Answers 409 until the audit's
        job is done.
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
          x-spec-enum-id: 5c20ebbc16104a60
          enum:
          - mixed
          - neither
          - original
          - rerated
        description: |-
          Finding

          * `mixed` - Mixed
          * `rerated` - Wholly re-rated
          * `neither` - Follows neither horizon
          * `original` - As first held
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
      description: Each site's highest peak three ways, and its side of the threshold.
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
          x-spec-enum-id: 80cc0ef31a5513a1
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
          * `hidden` - Above if restated, but not as rated
          * `only_as_rated` - Above only as rated
          * `except_as_rated` - Above, except as rated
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
      description: Calendars, and the days that each holds.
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
      description: A calendar's days as they were held at a horizon.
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
      description: A day's version and classes as they were held at a horizon.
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
      description: The calendar as a sheet that can be edited and loaded again.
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
      description: The sheets that were loaded into a calendar.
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
      description: A sheet, byte for byte as it was loaded.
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
      description: The template of a calendar sheet.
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
  /api/v1/contracts/:
    get:
      operationId: contracts_list
      description: Contracts, by site and first day.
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
      description: Customers. One is created with its first site or when it moves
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
      description: A customer's contact details, which stand outside every horizon.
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
        A customer's contact details, which stand outside every horizon.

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
          x-spec-enum-id: e26adc7652d717d4
          enum:
          - processed
          - received
          - refused
        description: |-
          * `received` - Received
          * `processed` - Processed
          * `refused` - Refused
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
          x-spec-enum-id: c2bcc1286c1f3ac0
          enum:
          - has_notice
          - held
          - no_customer
          - notice
        description: |-
          * `notice` - Gets a notice
          * `held` - Held
          * `has_notice` - Has a live notice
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
  /api/v1/invoice-holds/:
    get:
      operationId: invoice_holds_list
      description: While a site is held, nothing is issued for it.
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
        While a site is held, nothing is issued for it.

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
        Mails it, as it was issued, to the customer's present address.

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
  /api/v1/links/:
    get:
      operationId: links_list
      description: Which site each meter point counts towards, by meter point and
        first day.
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
      description: Newest first.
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
      description: What was sent, and what its preview found.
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
      description: What widening to whole site-days added to the scope.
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
        Cancelling a draft declines its assertion for the days that were already closed.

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
      description: Boundaries, totals, assertions, and the scheduled work that reads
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
      description: The sites whose twelve-month peak changes sides of their threshold.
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
      description: Each site-day that changes, before and after.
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
      description: A changed site-day, by the half-hour.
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
      description: Every site-day that changes, as CSV.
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
      description: The issued invoices that are credited and replaced. Totals include
        tax.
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
      description: The live notices whose window holds a day with a changed peak.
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
      description: 'The change to each submitted position: a revision or, once settled,
        an unreconciled line.'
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
  /api/v1/manifests/{id}/signatures/:
    post:
      operationId: manifests_signatures_create
      description: |-
        The last signature publishes it.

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
  /api/v1/manifests/{id}/verification/:
    get:
      operationId: manifests_verification_retrieve
      description: The checks that the preview's stored rows passed. One that fails
        refuses the manifest.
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
        Records the written retraction as posted today.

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
        Records letters as posted today. One that fails its last check comes back `void`.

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
              $ref: '#/components/schemas/ChosenNoticesRequest'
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
          x-spec-enum-id: f9b0c48fa150c094
          enum:
          - accepted
          - queued
          - refused
          - withdrawn
        description: |-
          * `queued` - Queued
          * `accepted` - Accepted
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
      description: A mail, with the cause if it has not gone.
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
        Queues a refused mail again.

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
        Queues all refused mail again.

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
          x-spec-enum-id: 3e920e92bea3d589
          nullable: true
          enum:
          - 1
          - 2
          - 3
        description: |-
          Why

          * `1` - It arrived after the allowed lateness
          * `2` - A boundary stands on its site-day
          * `3` - Its site-day was closed without this meter point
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
      description: Each site's market node, by site and first day.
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
  /api/v1/plans/:
    get:
      operationId: plans_list
      description: Plans, as they stand today.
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
      description: All of a plan's terms, as they were held at a horizon.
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
      description: Sites, as they stand today.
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
      description: A site on one day, as it was held at a horizon.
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
      description: The template of a sheet of sites.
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
              $ref: '#/components/schemas/PatchedSourceSettingsRequest'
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
  /api/v1/unrated-site-days/:
    get:
      operationId: unrated_site_days_list
      description: Site-days that can't be computed. Each is tried again after whatever
        could mend it.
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
      - in: query
        name: obstacle
        schema:
          type: integer
          x-spec-enum-id: 5939bf212da68578
          enum:
          - 1
          - 2
          - 3
          - 4
          - 5
        description: |-
          Cause

          * `1` - Its plan has no terms for that day
          * `2` - Its calendar has no row for that day
          * `3` - Its decisions cite more than one calendar, plan or contract version
          * `4` - One of its meter points already counts in another site's day
          * `5` - Its load is beyond the 9 GW that a peak can hold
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
  /api/v1/verifications/:
    get:
      operationId: verifications_list
      description: Newest first.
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
      description: A verification, with each difference as a sentence.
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
          x-spec-enum-id: de024da88a0adca1
          enum:
          - held
          - unclosed
          - undecided
        description: |-
          Reason

          * `held` - Held by billing ops
          * `undecided` - A manifest is undecided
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
components:
  schemas:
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
          description: Of a calendar.
        changes:
          type: array
          items:
            type: string
        touches:
          allOf:
          - $ref: '#/components/schemas/Touched'
          nullable: true
          description: Only in a dry run that would change something.
      required:
      - assertion
      - changed_days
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
      required:
      - asserted_at
      - author
      - changes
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
      required:
      - arrived_at
      - cause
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
      - started_at
      - started_by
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
        calendar_assertion:
          type: integer
        calendar_author:
          type: string
          readOnly: true
          nullable: true
      required:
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
    ChosenNoticesRequest:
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
      required:
      - notices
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
          type: string
          description: |-
            * `received` - received
            * `processed` - processed
            * `refused` - refused
          x-spec-enum-id: b12d3a235cdb941b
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
      - job
      - last_day
      - notes
      - reference
      - sign_off
      - size_bytes
      - source
      - state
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
          - no_customer
          type: string
          description: |-
            * `notice` - notice
            * `held` - held
            * `has_notice` - has_notice
            * `no_customer` - no_customer
          x-spec-enum-id: fa513d3a16e51079
        holds:
          type: array
          items:
            enum:
            - estimated
            - undecided
            - retracted
            type: string
            description: |-
              * `estimated` - estimated
              * `undecided` - undecided
              * `retracted` - retracted
            x-spec-enum-id: b412f6f6c068dc58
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
    GoLiveRequest:
      type: object
      properties:
        go_live:
          type: string
          format: date
          nullable: true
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
          description: One of energy, daily, export, demand, write_off.
        description:
          type: string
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
      required:
      - amount
      - description
      - first_day
      - kind
      - last_day
      - peak_at
      - plan
      - plan_version
      - price
      - quantity
      - rate_class
      - tax_rate
      - unit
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
      required:
      - assertion
      - direction
      - first_day
      - last_day
      - meter_point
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
          - accepted
          - refused
          - withdrawn
          type: string
          description: |-
            * `queued` - queued
            * `accepted` - accepted
            * `refused` - refused
            * `withdrawn` - withdrawn
          x-spec-enum-id: ba98855214841135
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
      - meter_points
      - mode
      - reason
      - refusal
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
      required:
      - assertions
      - boundaries
      - crossings
      - import_difference_kwh
      - invoice_difference
      - invoices
      - notices
      - past_finality
      - positions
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
      required:
      - direction
      - first_day
      - meter_point
      - reason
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
    NewBillRunRequest:
      type: object
      properties:
        month:
          type: string
          pattern: ^[0-9]{4}-(0[1-9]|1[0-2])$
          example: 2026-06
        dry_run:
          type: boolean
          default: false
      required:
      - month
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
    NewPlanTermsRequest:
      type: object
      properties:
        first_day:
          type: string
          format: date
        calendar:
          type: string
          minLength: 1
        multipliers:
          $ref: '#/components/schemas/MultipliersRequest'
        energy_prices:
          allOf:
          - $ref: '#/components/schemas/EnergyPricesRequest'
          description: For each kWh, before tax.
        demand_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: For each kW of coincident peak, a month.
        daily_charge:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: 0.1 is 10%.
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
        code:
          type: string
          minLength: 1
      required:
      - calendar
      - code
      - daily_charge
      - demand_price
      - energy_prices
      - export_price
      - first_day
      - multipliers
      - reason
      - tax_rate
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
    PatchedSourceSettingsRequest:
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
          description: For stamps without an offset.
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
      - threshold_kw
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
    PlanVersion:
      type: object
      properties:
        first_day:
          type: string
          format: date
        calendar:
          type: string
        multipliers:
          $ref: '#/components/schemas/Multipliers'
        energy_prices:
          allOf:
          - $ref: '#/components/schemas/EnergyPrices'
          description: For each kWh, before tax.
        demand_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: For each kW of coincident peak, a month.
        daily_charge:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        export_price:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
        tax_rate:
          type: string
          format: decimal
          pattern: ^-?[0-9]{1,18}(\.[0-9]{1,18})?$
          description: 0.1 is 10%.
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
    PostedNotices:
      type: object
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
      required:
      - results
    QueuedInvoiceMail:
      type: object
      properties:
        mail:
          type: integer
          description: Follow it at `outbox/ID/`.
      required:
      - mail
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
          type: string
          description: |-
            * `actual` - actual
            * `estimated` - estimated
          x-spec-enum-id: 309dd7b4c4fc4a98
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
      required:
      - current_kwh
      - day
      - differing_sites
      - flagged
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
    Schedule:
      type: object
      properties:
        go_live:
          type: string
          format: date
          nullable: true
        stopped_by:
          type: integer
          nullable: true
          description: The job that failed.
        upcoming:
          type: array
          items:
            $ref: '#/components/schemas/Upcoming'
      required:
      - go_live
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
        signed_at:
          type: string
          format: date-time
      required:
      - boundaries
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
      required:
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
          description: For stamps without an offset.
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
        code:
          type: string
          maxLength: 64
      required:
      - code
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
          description: '`p50`, `p95`, `p99` and `worst`.'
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
          description: For stamps without an offset.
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
      - id
      - last_sign_in
      - name
      - roles
      - version
    UserEditRequest:
      type: object
      properties:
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

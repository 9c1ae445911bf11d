openapi: 3.1.0
info:
  title: gridsolve
  version: 1.0.0
  summary: Exact solvers for mine grids and rook placements
  description: |
    The body decides the format, not `Content-Type`. A body that starts with `{` is JSON and is
    answered in JSON. Anything else is contest text and is answered in `text/plain`.

    Field and parameter names ignore letter case, and an optional field that is `null` counts as
    absent. `HEAD` works wherever `GET` does, and `OPTIONS` answers CORS preflights. A path that is
    not listed here, or part of the page, gets `not-found`; a wrong method gets `method-not-allowed`.
servers:
  - url: /
security: []
tags:
  - name: solve
    description: Each request runs in a process of its own, under a time and a memory limit.
  - name: service
    description: Health, metrics and documents.

paths:
  /mine:
    post:
      operationId: solveMine
      tags: [solve]
      summary: Recover a layout of mines from its clues
      parameters:
        - $ref: "#/components/parameters/TimeoutMs"
        - $ref: "#/components/parameters/MemoryMb"
        - $ref: "#/components/parameters/RequestId"
        - name: rule
          in: query
          description: The rule, for contest text too. It must agree with the body's.
          schema: { $ref: "#/components/schemas/Rule" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MineRequest" }
            examples:
              ambiguous:
                value: { grid: ["111", "111"] }
              hint:
                value: { grid: ["?1?1?"], rule: minesweeper, total_mines: 1, explain: true }
              mistake:
                value: { grid: ["1?"], rule: minesweeper, known: ["?."], explain: true }
          text/plain:
            schema:
              type: string
              description: SDUT 2410. The number of cases, then for each `n m` and n rows.
            examples:
              contest:
                value: "1\n3 4\n1222\n2321\n2210\n"
      responses:
        "200":
          description: A proved verdict.
          headers: &solved-headers
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MineAnswer" }
              examples:
                ambiguous:
                  value: { verdict: multiple, mines: ["*..", "..*"], alternative: ["..*", "*.."] }
                hint:
                  value: { verdict: unique, mines: ["..*.."], forced: ["..*.."] }
                mistake:
                  value:
                    verdict: none
                    mines: null
                    conflict: [{ kind: clue, row: 0, col: 0 }, { kind: known, row: 0, col: 1 }]
            text/plain:
              schema:
                type: string
                description: For each case, `Case i:` and then the layout or `No solution`.
              examples:
                contest:
                  value: "Case 1:\n..**\n**..\n.*..\n"
        "400": { $ref: "#/components/responses/BadRequest" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Limit" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /chessboard:
    post:
      operationId: countRooks
      tags: [solve]
      summary: Count the ways to place k pieces, no two in a row or column
      parameters:
        - $ref: "#/components/parameters/TimeoutMs"
        - $ref: "#/components/parameters/MemoryMb"
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ChessboardRequest" }
            examples:
              count:
                value: { board: ["#.", ".#"], k: 1 }
              everyK:
                value: { board: ["#.", ".#"] }
              placement:
                value: { board: ["#.", ".#"], k: 2, example: true }
          text/plain:
            schema:
              type: string
              description: POJ 1321. Cases of `n k` and n rows, ended by `-1 -1`.
            examples:
              contest:
                value: "2 1\n#.\n.#\n-1 -1\n"
      responses:
        "200":
          description: Exact counts.
          headers: *solved-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ChessboardAnswer" }
              examples:
                count:
                  value: { count: "2" }
                everyK:
                  value: { rook_numbers: ["1", "2", "1"] }
                placement:
                  value: { count: "1", placement: [{ row: 0, col: 0 }, { row: 1, col: 1 }] }
            text/plain:
              schema:
                type: string
                description: One count a line.
              examples:
                contest:
                  value: "2\n"
        "400": { $ref: "#/components/responses/BadRequest" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Limit" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /healthz:
    get:
      operationId: getHealth
      tags: [service]
      summary: Whether the server is serving
      responses:
        "200":
          description: It is, however busy.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties:
                  status: { const: ok }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /metrics:
    get:
      operationId: getMetrics
      tags: [service]
      summary: Metrics for Prometheus
      responses:
        "200":
          description: The text format, with the prefix `gridsolve_`.
          content:
            text/plain:
              schema: { type: string }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /problems/{name}:
    get:
      operationId: getProblem
      tags: [service]
      summary: What a problem type means
      parameters:
        - name: name
          in: path
          required: true
          schema: { type: string, examples: [time-limit] }
      responses:
        "200":
          description: A few sentences.
          content:
            text/plain:
              schema: { type: string }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [service]
      summary: This document
      responses:
        "200":
          description: OpenAPI 3.1.
          content:
            application/yaml:
              schema: { type: string }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /:
    get:
      operationId: getPage
      tags: [service]
      summary: A page on which to try both solvers
      responses:
        "200":
          description: HTML that uses only this API.
          content:
            text/html:
              schema: { type: string }
        "413": { $ref: "#/components/responses/TooLarge" }
        "503": { $ref: "#/components/responses/Overloaded" }

components:
  parameters:
    TimeoutMs:
      name: timeout_ms
      in: query
      description: Lowers the time limit. A value above the server's is cut to it.
      schema: { type: integer, minimum: 1 }
    MemoryMb:
      name: memory_mb
      in: query
      description: Lowers the memory limit, in MiB. A value above the server's is cut to it.
      schema: { type: integer, minimum: 1 }
    RequestId:
      name: X-Request-Id
      in: header
      description: Names the request in the log. One that does not fit the pattern is replaced.
      schema: { $ref: "#/components/schemas/RequestId" }

  headers:
    RequestId:
      required: true
      description: The request's name in the log.
      schema: { $ref: "#/components/schemas/RequestId" }
    ServerTiming:
      required: true
      description: Milliseconds in the queue and in the worker, and the method used.
      schema:
        type: string
        examples: ['queue;dur=0.002, solve;dur=0.051;desc="glynn"']

  responses:
    BadRequest:
      description: "`invalid-json` or `invalid-request`."
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          example:
            type: /problems/invalid-request
            title: Invalid request
            status: 400
            detail: >-
              board, row 2, column 1: '@' is not a board cell. Write # or 1 for a usable cell,
              and . or 0 for any other.
            field: board
            row: 1
            col: 0
    NotFound:
      description: "`not-found`."
      content: &problem
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    TooSlow:
      description: "`request-timeout`: the body stalled or trickled in."
      content: *problem
    TooLarge:
      description: "`too-large`: the body is above the limit."
      content: *problem
    Limit:
      description: "`time-limit` or `memory-limit`: reached, or certain to be. Do not retry."
      content: *problem
    Internal:
      description: "`internal`: a worker died. Only this request is affected."
      content: *problem
    Overloaded:
      description: "`overloaded`: no room, waited too long, or shutting down."
      headers:
        Retry-After:
          required: true
          description: Seconds to wait.
          schema: { type: string, pattern: "^[0-9]+$" }
      content: *problem

  schemas:
    RequestId:
      type: string
      pattern: "^[A-Za-z0-9_.:=+/-]{1,128}$"
    Rule:
      type: string
      enum: [cross, square, minesweeper]
      description: |
        What a clue counts. `cross`, the default: the cell and its four side neighbours. `square`:
        the 3×3 block. `minesweeper`: the 3×3 block, and a cell that shows a clue is safe.
    WholeNumber:
      description: 0 or more, as a number or as a string of digits.
      type: [integer, string, "null"]
      minimum: 0
      pattern: "^[0-9]+$"
    Grid:
      description: |
        An array of rows, or one string with a line for each row. A row is an array of cells, or a
        string whose cells are packed or separated by spaces, tabs, commas or semicolons.
      oneOf:
        - type: string
        - type: array
          items:
            oneOf:
              - type: string
              - type: array
                items: { type: [string, integer, boolean, "null"] }

    MineRequest:
      type: object
      required: [grid]
      additionalProperties: false
      properties:
        grid:
          $ref: "#/components/schemas/Grid"
          description: Clues, with `?` for a hidden one; or a Mosaic game ID, which implies `square`.
        rule:
          oneOf: [{ $ref: "#/components/schemas/Rule" }, { type: "null" }]
        known:
          description: A player's marks, in the size of `grid`. `*` mine, `.` safe, `?` open.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        total_mines:
          $ref: "#/components/schemas/WholeNumber"
          description: Mines on the whole board.
        explain:
          type: [boolean, "null"]
          description: Adds `forced` or `conflict`.
        "n": &rows
          $ref: "#/components/schemas/WholeNumber"
          description: Rows, as a check. Without `m` it declares a square.
        m: &columns
          $ref: "#/components/schemas/WholeNumber"
          description: Columns, as a check.
    Layout:
      type: array
      description: Rows of `*` for a mine and `.` for a safe cell.
      items: { type: string, pattern: "^[*.]+$" }
    MineAnswer:
      type: object
      required: [verdict, mines]
      properties:
        verdict:
          type: string
          enum: [unique, multiple, none]
        mines:
          description: A layout; `null` for `none`.
          oneOf: [{ $ref: "#/components/schemas/Layout" }, { type: "null" }]
        alternative:
          $ref: "#/components/schemas/Layout"
          description: A second layout, only for `multiple`.
        forced:
          type: array
          description: With `explain`. `*` or `.` where every solution agrees, `?` elsewhere.
          items: { type: string, pattern: "^[*.?]+$" }
        conflict:
          type: array
          description: >-
            With `explain`, for `none`. Facts that cannot all hold, though without any one of them
            the rest can.
          items: { $ref: "#/components/schemas/Fact" }
    Fact:
      oneOf:
        - type: object
          required: [kind, row, col]
          properties:
            kind: { type: string, enum: [clue, known] }
            row: { $ref: "#/components/schemas/Index" }
            col: { $ref: "#/components/schemas/Index" }
        - type: object
          required: [kind]
          properties:
            kind: { type: string, const: total_mines }

    ChessboardRequest:
      type: object
      required: [board]
      additionalProperties: false
      properties:
        board:
          $ref: "#/components/schemas/Grid"
          description: Any rectangle. `#` or `1` is usable, `.` or `0` is not.
        k:
          $ref: "#/components/schemas/WholeNumber"
          description: Pieces to place. Without it, every k from 0 to the shorter side is counted.
        example:
          type: [boolean, "null"]
          description: With `k`, adds `placement`.
        "n": *rows
        m: *columns
    Count:
      type: string
      description: Exact, in decimal. A string, because JavaScript rounds numbers above 2^53.
      pattern: "^(0|[1-9][0-9]*)$"
    ChessboardAnswer:
      oneOf:
        - type: object
          required: [count]
          properties:
            count: { $ref: "#/components/schemas/Count" }
            placement:
              description: With `example`. One placement, or `null` if there is none.
              type: [array, "null"]
              items:
                type: object
                required: [row, col]
                properties:
                  row: { $ref: "#/components/schemas/Index" }
                  col: { $ref: "#/components/schemas/Index" }
        - type: object
          required: [rook_numbers]
          properties:
            rook_numbers:
              type: array
              description: The count for each k from 0.
              items: { $ref: "#/components/schemas/Count" }

    Index:
      type: integer
      minimum: 0
      description: A row or column, from 0.
    Problem:
      type: object
      description: RFC 9457. A GET on `type` explains it.
      required: [type, title, status, detail]
      properties:
        type:
          type: string
          enum:
            - /problems/invalid-json
            - /problems/invalid-request
            - /problems/not-found
            - /problems/method-not-allowed
            - /problems/request-timeout
            - /problems/too-large
            - /problems/time-limit
            - /problems/memory-limit
            - /problems/internal
            - /problems/overloaded
        title: { type: string }
        status: { type: integer }
        detail:
          type: string
          description: The cause, the place and the fix. Rows and columns in it count from 1.
        field:
          type: string
          description: The field or query parameter at fault.
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        line:
          type: integer
          minimum: 1
          description: The line of the body, from 1.

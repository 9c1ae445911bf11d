openapi: 3.1.0
info:
  title: gridsolve
  version: 1.2.0
  summary: Exact solvers for mine grids and rook placements
  description: |
    The body decides the format, not `Content-Type`. It is a JSON object, or just the grid with the
    other fields in the query. A field that is given in both places must agree. Answers are JSON.

    Two requests that are not JSON objects get another kind of answer, which `x-other-answers`
    describes, so that typed clients have one kind to handle. A contest file whose query has no field
    but `rule` is answered in `text/plain`, and a `batch` in `application/x-ndjson`.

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
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/memory_mb"
        - $ref: "#/components/parameters/X-Request-Id"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/wrap"
        - $ref: "#/components/parameters/neighbours"
        - $ref: "#/components/parameters/total_mines"
        - $ref: "#/components/parameters/row_totals"
        - $ref: "#/components/parameters/col_totals"
        - $ref: "#/components/parameters/layout"
        - $ref: "#/components/parameters/hint"
        - $ref: "#/components/parameters/steps"
        - $ref: "#/components/parameters/target"
        - $ref: "#/components/parameters/guess"
        - $ref: "#/components/parameters/difficulty"
        - $ref: "#/components/parameters/grade"
        - $ref: "#/components/parameters/mistakes"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/probabilities"
        - $ref: "#/components/parameters/samples"
        - $ref: "#/components/parameters/list"
        - $ref: "#/components/parameters/seed"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/m"
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/header"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/batch"
        - $ref: "#/components/parameters/echo"
        - $ref: "#/components/parameters/solve"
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
              description: >-
                The grid in any of its forms, or a file of SDUT 2410: the number of cases, then for
                each `n m` and n rows.
            examples:
              contest:
                value: "1\n3 4\n1222\n2321\n2210\n"
      responses:
        "200":
          description: A proved verdict.
          headers: &solved-headers
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Gridsolve-Note: { $ref: "#/components/headers/Note" }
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
          x-other-answers:
            application/x-ndjson: &batch-answer
              schema:
                type: string
                description: With `batch`. For each line of the body, its answer or its problem.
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
        "415": { $ref: "#/components/responses/Compressed" }
        "422": { $ref: "#/components/responses/Limit" }
        "431": { $ref: "#/components/responses/HeadersTooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /mine/generate:
    post:
      operationId: generateMine
      tags: [solve]
      summary: Make a puzzle, or a Minesweeper game that needs no guess
      parameters:
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/memory_mb"
        - $ref: "#/components/parameters/X-Request-Id"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/wrap"
        - $ref: "#/components/parameters/neighbours"
        - $ref: "#/components/parameters/total_mines"
        - $ref: "#/components/parameters/max_grade"
        - $ref: "#/components/parameters/level"
        - $ref: "#/components/parameters/start"
        - $ref: "#/components/parameters/seed"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/m"
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/header"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/batch"
      requestBody:
        description: It may be empty if the query has `n`.
        content:
          application/json:
            schema: { $ref: "#/components/schemas/GenerateRequest" }
          text/plain:
            schema: { type: string, description: The picture. }
      responses:
        "200":
          description: A puzzle with exactly one layout, or a game's opening.
          headers: *solved-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GenerateAnswer" }
          x-other-answers:
            application/x-ndjson: *batch-answer
        "400": { $ref: "#/components/responses/BadRequest" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Compressed" }
        "422": { $ref: "#/components/responses/Limit" }
        "431": { $ref: "#/components/responses/HeadersTooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /mine/review:
    post:
      operationId: reviewGame
      tags: [solve]
      summary: Tell how safe each move of a game was, and whether it needed a guess
      parameters:
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/memory_mb"
        - $ref: "#/components/parameters/X-Request-Id"
        - $ref: "#/components/parameters/rule"
        - $ref: "#/components/parameters/wrap"
        - $ref: "#/components/parameters/neighbours"
        - $ref: "#/components/parameters/moves"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/m"
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/header"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/batch"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReviewRequest" }
          text/plain:
            schema: { type: string, description: The picture. }
      responses:
        "200":
          description: The game as its player saw it, knowing the total.
          headers: *solved-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReviewAnswer" }
          x-other-answers:
            application/x-ndjson: *batch-answer
        "400": { $ref: "#/components/responses/BadRequest" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Compressed" }
        "422": { $ref: "#/components/responses/Limit" }
        "431": { $ref: "#/components/responses/HeadersTooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /chessboard:
    post:
      operationId: countRooks
      tags: [solve]
      summary: Count the ways to place k pieces, no two in a row or column
      parameters:
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/memory_mb"
        - $ref: "#/components/parameters/X-Request-Id"
        - $ref: "#/components/parameters/k"
        - $ref: "#/components/parameters/weighted"
        - $ref: "#/components/parameters/real"
        - $ref: "#/components/parameters/row_capacity"
        - $ref: "#/components/parameters/col_capacity"
        - $ref: "#/components/parameters/min_cycle"
        - $ref: "#/components/parameters/example"
        - $ref: "#/components/parameters/estimate"
        - $ref: "#/components/parameters/tolerance"
        - $ref: "#/components/parameters/parts"
        - $ref: "#/components/parameters/part"
        - $ref: "#/components/parameters/explain"
        - $ref: "#/components/parameters/count"
        - $ref: "#/components/parameters/probabilities"
        - $ref: "#/components/parameters/samples"
        - $ref: "#/components/parameters/list"
        - $ref: "#/components/parameters/seed"
        - $ref: "#/components/parameters/n"
        - $ref: "#/components/parameters/m"
        - $ref: "#/components/parameters/legend"
        - $ref: "#/components/parameters/header"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/batch"
        - $ref: "#/components/parameters/echo"
        - $ref: "#/components/parameters/solve"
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
              description: >-
                The board in any of its forms, or a file of POJ 1321: cases of `n k` and n rows,
                ended by `-1 -1`.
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
          x-other-answers:
            application/x-ndjson: *batch-answer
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
        "415": { $ref: "#/components/responses/Compressed" }
        "422": { $ref: "#/components/responses/Limit" }
        "431": { $ref: "#/components/responses/HeadersTooLarge" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Overloaded" }

  /chessboard/combine:
    post:
      operationId: combineParts
      tags: [solve]
      summary: Add up the parts of one count
      description: Missing parts are named as a scheduler takes them, as in `3,7,12-15`.
      parameters:
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/memory_mb"
        - $ref: "#/components/parameters/X-Request-Id"
        - $ref: "#/components/parameters/encoding"
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
              description: The answer to each `part`, one a line, in any order.
      responses:
        "200":
          description: What the request would have got without `parts`.
          headers: *solved-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ChessboardAnswer" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "408": { $ref: "#/components/responses/TooSlow" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "415": { $ref: "#/components/responses/Compressed" }
        "422": { $ref: "#/components/responses/Limit" }
        "431": { $ref: "#/components/responses/HeadersTooLarge" }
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
    timeout_ms:
      name: timeout_ms
      in: query
      description: Lowers the time limit. A value above the server's is cut to it.
      schema: { type: integer, minimum: 1 }
    memory_mb:
      name: memory_mb
      in: query
      description: Lowers the memory limit, in MiB. A value above the server's is cut to it.
      schema: { type: integer, minimum: 1 }
    X-Request-Id:
      name: X-Request-Id
      in: header
      description: Names the request in the log. One that does not fit the pattern is replaced.
      schema: { $ref: "#/components/schemas/RequestId" }
    # Each of these is the field of the same name.
    rule: { name: rule, in: query, schema: { $ref: "#/components/schemas/Rule" } }
    total_mines: { name: total_mines, in: query, schema: { type: integer, minimum: 0 } }
    hint: { name: hint, in: query, schema: { type: boolean } }
    wrap: { name: wrap, in: query, schema: { type: boolean } }
    neighbours: { name: neighbours, in: query, schema: { type: string, examples: ["[[0,1],[1,0]]"] } }
    row_totals: { name: row_totals, in: query, schema: { type: string, examples: ["2,null,1"] } }
    col_totals: { name: col_totals, in: query, schema: { type: string, examples: ["2,null,1"] } }
    layout: { name: layout, in: query, schema: { type: boolean } }
    guess: { name: guess, in: query, schema: { type: boolean } }
    difficulty: { name: difficulty, in: query, schema: { type: boolean } }
    steps: { name: steps, in: query, schema: { $ref: "#/components/schemas/Steps" } }
    target: { name: target, in: query, schema: { type: string, pattern: "^([0-9]+,[0-9]+|safe)$" } }
    moves: { name: moves, in: query, schema: { type: string, examples: ["0,0 4,5"] } }
    level: { name: level, in: query, schema: { type: integer, minimum: 0 } }
    grade: { name: grade, in: query, schema: { type: boolean } }
    mistakes: { name: mistakes, in: query, schema: { type: boolean } }
    max_grade: { name: max_grade, in: query, schema: { $ref: "#/components/schemas/Grade" } }
    start: { name: start, in: query, schema: { type: string, pattern: "^[0-9]+,[0-9]+$" } }
    k: { name: k, in: query, schema: { $ref: "#/components/schemas/Pieces" } }
    weighted: { name: weighted, in: query, schema: { type: boolean } }
    real: { name: real, in: query, schema: { type: boolean } }
    row_capacity: { name: row_capacity, in: query, schema: { type: [integer, string] } }
    col_capacity: { name: col_capacity, in: query, schema: { type: [integer, string] } }
    min_cycle: { name: min_cycle, in: query, schema: { $ref: "#/components/schemas/MinCycle" } }
    parts: { name: parts, in: query, schema: { type: integer, minimum: 0 } }
    part: { name: part, in: query, schema: { type: integer, minimum: 0 } }
    example: { name: example, in: query, schema: { type: boolean } }
    estimate: { name: estimate, in: query, schema: { type: boolean } }
    tolerance: { name: tolerance, in: query, schema: { type: number } }
    explain: { name: explain, in: query, schema: { type: boolean } }
    count: { name: count, in: query, schema: { type: boolean } }
    probabilities: { name: probabilities, in: query, schema: { type: boolean } }
    samples: { name: samples, in: query, schema: { type: integer, minimum: 0 } }
    list: { name: list, in: query, schema: { type: integer, minimum: 0 } }
    seed: { name: seed, in: query, schema: { type: integer, minimum: 0 } }
    "n": { name: "n", in: query, schema: { type: integer, minimum: 0 } }
    m: { name: m, in: query, schema: { type: integer, minimum: 0 } }
    legend: { name: legend, in: query, schema: { type: string } }
    header: { name: header, in: query, schema: { type: boolean } }
    encoding: { name: encoding, in: query, schema: { type: string } }
    batch: { name: batch, in: query, schema: { type: boolean } }
    echo: { name: echo, in: query, schema: { type: boolean } }
    solve: { name: solve, in: query, schema: { type: boolean } }

  headers:
    RequestId:
      required: true
      description: The request's name in the log.
      schema: { $ref: "#/components/schemas/RequestId" }
    Note:
      description: The notes of an answer in plain text.
      schema: { type: string }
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
              and . or 0 for any other. If it means usable, add "legend": "@=usable".
            field: board
            row: 1
            col: 0
            legend: "@=usable"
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
    Compressed:
      description: "`unsupported-encoding`: the body is compressed."
      content: *problem
    Limit:
      description: "`time-limit` or `memory-limit`: reached, or certain to be. Do not retry."
      content: *problem
    HeadersTooLarge:
      description: "`headers-too-large`."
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
      enum: [cross, square, minesweeper, hex, knight, mosaic, fill-a-pix]
      description: |
        What a clue counts. `cross`, the default: the cell and its four side neighbours. `square`:
        the 3×3 block. `minesweeper`: the 3×3 block, and a cell that shows a clue is safe.
        `hex`: six neighbours, with the odd rows half a cell to the right. `knight`: the cells a
        knight's move away. Under both, a clue's cell is safe. `mosaic` and `fill-a-pix` mean `square`.
    Grade:
      type: string
      enum: [single, pair, search]
      description: Reasoning from one fact at a time, from two, or from more.
    Pieces:
      description: >-
        A whole number, `full` for the shorter side (or the lesser sum of capacities), `max` for as
        many as fit, or `any` for placements of every size together.
      type: [integer, string, "null"]
      minimum: 0
      pattern: "^([0-9]+|full|max|any)$"
    Steps:
      type: [integer, string, "null"]
      minimum: 0
      pattern: "^([0-9]+|all)$"
    MinCycle:
      type: [integer, string, "null"]
      minimum: 0
      pattern: "^([0-9]+|full)$"
    Capacity:
      description: One number for all lines, or one for each, as an array or as `4,3,2`.
      type: [integer, string, array, "null"]
      items: { type: integer, minimum: 0 }
    Totals:
      type: [array, "null"]
      items: { $ref: "#/components/schemas/WholeNumber" }
    Offsets:
      type: [array, "null"]
      maxItems: 9
      items: { type: array, minItems: 2, maxItems: 2, items: { type: integer } }
    Place:
      description: 'A cell, as `{"row": 3, "col": 5}` or `[3, 5]`.'
      oneOf:
        - $ref: "#/components/schemas/Cell"
        - { type: array, minItems: 2, maxItems: 2, items: { type: integer, minimum: 0 } }
    Groups:
      type: [array, "null"]
      items:
        type: object
        required: [cells]
        properties:
          cells: { type: array, items: { $ref: "#/components/schemas/Place" } }
          mines: { $ref: "#/components/schemas/WholeNumber" }
          min: { $ref: "#/components/schemas/WholeNumber" }
          max: { $ref: "#/components/schemas/WholeNumber" }
    Switch:
      type: [boolean, "null"]
    WholeNumber:
      description: 0 or more, as a number or as a string of digits.
      type: [integer, string, "null"]
      minimum: 0
      pattern: "^[0-9]+$"
    Grid:
      description: |
        An array of rows, or one string with a line for each row. A row is an array of cells, or a
        string whose cells are packed or separated by spaces, tabs, commas or semicolons. A size
        line or names may head the rows. The string may also be a printed matrix, a Matrix Market
        file, a Mosaic game ID or a puzz.link link.
      oneOf:
        - type: string
        - type: array
          items:
            oneOf:
              - type: string
              - type: array
                items: { type: [string, number, boolean, "null"] }

    MineRequest:
      type: object
      description: It has `grid`, or `n` for a board with no clues.
      additionalProperties: false
      properties:
        grid:
          description: Clues. `?` or `H` is hidden; `F` or `*` is hidden and marked as a mine.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        rule: &rule
          description: A game ID or a link implies it.
          oneOf: [{ $ref: "#/components/schemas/Rule" }, { type: "null" }]
        neighbours: &neighbours
          $ref: "#/components/schemas/Offsets"
          description: The `[rows, cols]` offsets that a clue counts, in place of the rule's shape.
        wrap: &wrap
          $ref: "#/components/schemas/Switch"
          description: Opposite edges join. `hex` then needs an even number of rows.
        row_totals:
          $ref: "#/components/schemas/Totals"
          description: The mines in each row, or `null` for a row without a total.
        col_totals:
          $ref: "#/components/schemas/Totals"
          description: The same for each column.
        groups:
          $ref: "#/components/schemas/Groups"
          description: Sets of cells that hold so many `mines`, or from `min` to `max`.
        given:
          description: The puzzle's own marks, written as `known` is. `mistakes` takes them as true.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        known:
          description: A player's marks, in the size of `grid`. `*` mine, `.` safe, `?` open.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        total_mines: &total_mines
          $ref: "#/components/schemas/WholeNumber"
          description: Mines on the whole board.
        explain:
          $ref: "#/components/schemas/Switch"
          description: Adds `forced` or `conflict`.
        hint:
          $ref: "#/components/schemas/Switch"
          description: Adds `hint`.
        steps:
          $ref: "#/components/schemas/Steps"
          description: Adds `steps`, so many moves in turn or `all`.
        target:
          description: With `steps`, only the moves on the way to this cell, or to some `safe` one.
          oneOf: [{ $ref: "#/components/schemas/Place" }, { type: [string, "null"] }]
        layout:
          $ref: "#/components/schemas/Switch"
          description: If false, leaves out `mines` and `alternative`.
        difficulty:
          $ref: "#/components/schemas/Switch"
          description: Adds `difficulty`.
        guess:
          $ref: "#/components/schemas/Switch"
          description: Adds `guess`. It needs `total_mines`, and a rule under which a clue's cell is safe.
        grade:
          $ref: "#/components/schemas/Switch"
          description: Adds `grade`.
        mistakes:
          $ref: "#/components/schemas/Switch"
          description: Adds `mistakes`.
        count:
          $ref: "#/components/schemas/Switch"
          description: Adds `count`.
        probabilities: &probabilities
          $ref: "#/components/schemas/Switch"
          description: Adds `probabilities`.
        samples: &samples
          $ref: "#/components/schemas/WholeNumber"
          description: Adds so many `samples`.
        list: &list
          $ref: "#/components/schemas/WholeNumber"
          description: Adds up to so many `solutions`.
        seed: &seed
          $ref: "#/components/schemas/WholeNumber"
          description: Below 2^53. The same request and seed give the same answer within a build.
        "n": &n
          $ref: "#/components/schemas/WholeNumber"
          description: Rows. Without `m` it declares a square. It must match any grid given.
        m: &m
          $ref: "#/components/schemas/WholeNumber"
          description: Columns.
        legend: &legend
          description: >-
            What symbols mean, as `{".": "zero"}` or `.=zero,x=hidden`. A key is a character, a
            separated cell, `space` or `empty`. Clues take `zero`, `hidden`, `mine` and `safe`, a
            picture `mine` and `safe`, and a board `usable` and `unusable`.
          type: [string, object, "null"]
          additionalProperties: { type: string }
        header: &header
          $ref: "#/components/schemas/Switch"
          description: True if the first row is not cells, and false if it is.
        encoding: &encoding
          type: [string, "null"]
          description: The character set of a body that is not JSON, such as `windows-1252`.
        batch: &batch
          $ref: "#/components/schemas/Switch"
          description: In the query. Each line of the body is a request, and gets a line in reply.
        echo: &echo
          $ref: "#/components/schemas/Switch"
          description: Adds `read`.
        solve: &solve
          $ref: "#/components/schemas/Switch"
          description: If false, the answer has only `read` and what goes with `notes`.
    Layout:
      type: array
      description: Rows of `*` for a mine and `.` for a safe cell.
      items: { type: string, pattern: "^[*.]+$" }
    Marks:
      type: array
      description: Rows of `*` for a mine, `.` for a safe cell and `?` for any other.
      items: { type: string, pattern: "^[*.?]+$" }
    Clues:
      type: array
      description: Rows of digits, with `?` for a hidden clue.
      items: { type: string, pattern: "^[0-9?]+$" }
    Names:
      type: array
      items: { type: string }
    Notes:
      type: array
      description: Where the input had a second reading, what was assumed and how to say otherwise.
      items: { type: string }
    Assumed:
      type: array
      description: Each note without its advice, for a client that shows `fixes` instead.
      items: { type: string }
    Fixes:
      type: array
      description: Ways to settle a note or a problem, one for each likely meaning or cheaper question.
      items:
        type: object
        required: [text, set]
        properties:
          text: { type: string }
          set:
            type: object
            description: Fields that replace those of the request. They can go in the query.
            additionalProperties: { type: [string, number, boolean] }
    Probabilities:
      type: [array, "null"]
      description: >-
        For each cell, the fraction of solutions that use it, to 12 digits. Exactly 0 or 1 only where
        that is certain, and otherwise at least 1e-300. `null` if there is no solution.
      items:
        type: array
        items: { type: number, minimum: 0, maximum: 1 }
    Seed:
      type: integer
      minimum: 0
      description: In every answer that used chance.
    MineAnswer:
      type: object
      properties:
        verdict:
          description: Always there, unless `solve` is false.
          type: string
          enum: [unique, multiple, none]
        mines:
          description: A layout; `null` for `none`. Always there, unless `layout` or `solve` is false.
          oneOf: [{ $ref: "#/components/schemas/Layout" }, { type: "null" }]
        alternative:
          $ref: "#/components/schemas/Layout"
          description: A second layout, only for `multiple`.
        forced:
          $ref: "#/components/schemas/Marks"
          description: With `explain`. The cells on which every solution agrees.
        conflict:
          type: array
          description: With `explain`, for `none`. Facts that cannot all hold, though any fewer can.
          items: { $ref: "#/components/schemas/Fact" }
        count:
          $ref: "#/components/schemas/Count"
          description: The number of layouts.
        probabilities: { $ref: "#/components/schemas/Probabilities" }
        samples:
          type: array
          description: Independent, and exactly uniform.
          items: { $ref: "#/components/schemas/Layout" }
        solutions:
          type: array
          description: Distinct; all of them if there are no more than `list`.
          items: { $ref: "#/components/schemas/Layout" }
        hint:
          description: The easiest move; `null` if none is certain or there is no layout.
          oneOf: [{ $ref: "#/components/schemas/Hint" }, { type: "null" }]
        steps:
          type: [array, "null"]
          description: Moves in turn, each the easiest after those before it. They reveal no new clue.
          items: { $ref: "#/components/schemas/Move" }
        difficulty:
          description: The level, and the moves of each technique; `null` unless the verdict is `unique`.
          oneOf: [{ $ref: "#/components/schemas/Difficulty" }, { type: "null" }]
        guess:
          description: The covered cell to open next; `null` if there is none to open.
          oneOf: [{ $ref: "#/components/schemas/Guess" }, { type: "null" }]
        grade:
          description: What settles every cell; `null` unless the verdict is `unique`.
          oneOf: [{ $ref: "#/components/schemas/Grade" }, { type: "null" }]
        mistakes:
          type: [array, "null"]
          description: Marks that are wrong in every layout of the unmarked puzzle; `null` if it has none.
          items: { $ref: "#/components/schemas/Cell" }
        read:
          type: object
          description: With `echo`. The input in its clean form.
          required: [grid, rule]
          properties:
            grid: { $ref: "#/components/schemas/Clues" }
            rule: { $ref: "#/components/schemas/Rule" }
            known: { $ref: "#/components/schemas/Marks" }
            total_mines: { type: integer }
            given: { $ref: "#/components/schemas/Marks" }
            wrap: { type: boolean }
            neighbours: { $ref: "#/components/schemas/Offsets" }
            row_totals: { $ref: "#/components/schemas/Totals" }
            col_totals: { $ref: "#/components/schemas/Totals" }
            groups: { $ref: "#/components/schemas/Groups" }
            row_names: { $ref: "#/components/schemas/Names" }
            col_names: { $ref: "#/components/schemas/Names" }
        seed: { $ref: "#/components/schemas/Seed" }
        notes: { $ref: "#/components/schemas/Notes" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        fixes: { $ref: "#/components/schemas/Fixes" }
    Hint:
      type: object
      description: A move, and the first of the cells that it settles.
      required: [row, col, value, technique, because, text]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        value: { type: string, enum: ["*", "."] }
        technique: { $ref: "#/components/schemas/Grade" }
        because: &because
          type: array
          description: They force the move's cells, and none can be spared.
          items: { $ref: "#/components/schemas/Fact" }
        mines: &cells { type: array, items: { $ref: "#/components/schemas/Cell" } }
        safe: *cells
        text: &reason { type: string, description: "The reason in words, counting from 1." }
    Move:
      type: object
      required: [technique, because, mines, safe, text]
      properties:
        technique: { $ref: "#/components/schemas/Grade" }
        because: *because
        mines: *cells
        safe: *cells
        text: *reason
    Difficulty:
      type: object
      required: [level, single, pair, search]
      properties:
        level: { type: integer, minimum: 1, maximum: 10 }
        single: { type: integer }
        pair: { type: integer }
        search: { type: integer }
    Candidate:
      type: object
      required: [row, col, safety, win]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        safety: &safety { type: number, description: The probability that the cell is safe. }
        win: &win
          type: [number, "null"]
          description: The exact chance of clearing the board by perfect play, where it is in reach.
        text: *reason
    Guess:
      type: object
      required: [row, col, safety, win, text, candidates]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        safety: *safety
        win: *win
        text: *reason
        candidates:
          type: array
          description: The next best few.
          items: { $ref: "#/components/schemas/Candidate" }
    Fact:
      oneOf:
        - type: object
          required: [kind, row, col]
          properties:
            kind: { type: string, enum: [clue, known, given] }
            row: { $ref: "#/components/schemas/Index" }
            col: { $ref: "#/components/schemas/Index" }
        - type: object
          required: [kind]
          properties:
            kind: { type: string, const: total_mines }
        - type: object
          required: [kind, row]
          properties:
            kind: { type: string, const: row_total }
            row: { $ref: "#/components/schemas/Index" }
        - type: object
          required: [kind, col]
          properties:
            kind: { type: string, const: col_total }
            col: { $ref: "#/components/schemas/Index" }
        - type: object
          required: [kind, index]
          properties:
            kind: { type: string, const: group }
            index: { $ref: "#/components/schemas/Index" }

    GenerateRequest:
      type: object
      additionalProperties: false
      properties:
        picture:
          description: The layout, as rows of `*` and `.`. Without it, give `n`.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        max_grade:
          description: The hardest reasoning that it may need. Default `pair`.
          oneOf: [{ $ref: "#/components/schemas/Grade" }, { type: "null" }]
        start:
          description: With `minesweeper` and `total_mines`, makes a game that needs no guess.
          oneOf: [{ $ref: "#/components/schemas/Place" }, { type: [string, "null"] }]
        level:
          $ref: "#/components/schemas/WholeNumber"
          description: From 1 to 10, as `difficulty` will give it.
        rule: *rule
        neighbours: *neighbours
        wrap: *wrap
        total_mines: *total_mines
        seed: *seed
        "n": *n
        m: *m
        legend: *legend
        header: *header
        encoding: *encoding
        batch: *batch
    GenerateAnswer:
      type: object
      required: [grid, mines, rule, grade, seed]
      properties:
        grid: { $ref: "#/components/schemas/Clues" }
        mines: { $ref: "#/components/schemas/Layout" }
        rule: { $ref: "#/components/schemas/Rule" }
        grade: { $ref: "#/components/schemas/Grade" }
        known:
          $ref: "#/components/schemas/Marks"
          description: Given cells, where clues alone cannot fix the layout.
        given:
          $ref: "#/components/schemas/Marks"
          description: The same cells.
        wrap: { type: boolean }
        neighbours: { $ref: "#/components/schemas/Offsets" }
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        id: { type: string, description: "The Mosaic game ID, where one can hold the puzzle." }
        seed: { $ref: "#/components/schemas/Seed" }
        notes: { $ref: "#/components/schemas/Notes" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        fixes: { $ref: "#/components/schemas/Fixes" }

    ReviewRequest:
      type: object
      required: [picture]
      additionalProperties: false
      properties:
        picture:
          $ref: "#/components/schemas/Grid"
          description: The layout, as rows of `*` and `.`.
        moves:
          description: The cells opened in turn, as an array or as `0,0 4,5`.
          type: [array, string, "null"]
          items: { $ref: "#/components/schemas/Place" }
        rule:
          description: Default `minesweeper`. A clue's cell must be safe under it.
          oneOf: [{ $ref: "#/components/schemas/Rule" }, { type: "null" }]
        neighbours: *neighbours
        wrap: *wrap
        "n": *n
        m: *m
        legend: *legend
        header: *header
        encoding: *encoding
        batch: *batch
    ReviewAnswer:
      type: object
      required: [no_guess, moves, outcome, grid]
      properties:
        no_guess:
          type: boolean
          description: Whether logic alone clears the board after the first move.
        moves:
          type: array
          items:
            type: object
            required: [row, col, safety, safest, best]
            properties:
              row: { $ref: "#/components/schemas/Index" }
              col: { $ref: "#/components/schemas/Index" }
              safety: *safety
              safest: { type: number, description: That of the safest covered cell. }
              best:
                $ref: "#/components/schemas/Cell"
                description: What `guess` picks.
        outcome: { type: string, enum: [won, lost, open] }
        grid:
          $ref: "#/components/schemas/Clues"
          description: What is shown at the end.
        notes: { $ref: "#/components/schemas/Notes" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        fixes: { $ref: "#/components/schemas/Fixes" }

    ChessboardRequest:
      type: object
      description: It has `board`, `cells`, `holes` or names. `holes` bars cells of any of the others.
      additionalProperties: false
      properties:
        board:
          description: Any rectangle. `#` or `1` is usable, `.` or `0` is not.
          oneOf: [{ $ref: "#/components/schemas/Grid" }, { type: "null" }]
        cells:
          $ref: "#/components/schemas/CellList"
          description: The usable cells, on a board of `n` by `m`.
        holes:
          $ref: "#/components/schemas/CellList"
          description: The cells that are not usable.
        row_names:
          description: A distinct name for each row. `cells` and `holes` may use them.
          oneOf: [{ $ref: "#/components/schemas/Names" }, { type: "null" }]
        col_names:
          description: The same for each column.
          oneOf: [{ $ref: "#/components/schemas/Names" }, { type: "null" }]
        people:
          description: The names of both the rows and the columns. Nobody takes themselves.
          oneOf: [{ $ref: "#/components/schemas/Names" }, { type: "null" }]
        apart:
          type: [array, "null"]
          description: Lists of names. No row of a list takes a column of the same list.
          items: { $ref: "#/components/schemas/Names" }
        min_cycle:
          $ref: "#/components/schemas/MinCycle"
          description: The shortest loop allowed. 2 bars oneself, 3 mutual pairs too, and `full` asks for one loop.
        row_capacity:
          $ref: "#/components/schemas/Capacity"
          description: The most pieces in a row. A cell holds one at most.
        col_capacity:
          $ref: "#/components/schemas/Capacity"
          description: The most pieces in a column.
        k:
          $ref: "#/components/schemas/Pieces"
          description: Without it, every k from 0 to the shorter side is counted.
        weighted:
          $ref: "#/components/schemas/Switch"
          description: Cells are integers below 2^53 in size. A placement counts as their product.
        real:
          $ref: "#/components/schemas/Switch"
          description: Cells are real weights that are not negative. `value` replaces `count`.
        parts:
          $ref: "#/components/schemas/WholeNumber"
          description: Splits the count into so many parts. Alone, it prices one.
        part:
          $ref: "#/components/schemas/WholeNumber"
          description: Counts this one of the `parts`, from 0.
        count:
          $ref: "#/components/schemas/Switch"
          description: Default true, unless `probabilities`, `samples`, `list` or `estimate` is asked.
        example:
          $ref: "#/components/schemas/Switch"
          description: With `k`, adds `placement`.
        explain:
          $ref: "#/components/schemas/Switch"
          description: Adds `cover`, and `blocked` where `full` does not fit.
        estimate:
          $ref: "#/components/schemas/Switch"
          description: With `k`, adds `estimate`, and lets `probabilities` be estimated too.
        tolerance:
          type: [number, "null"]
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: How far `low` and `high` may lie from `value`, as a fraction of it. Default 0.01.
        probabilities: *probabilities
        samples: *samples
        list: *list
        seed: *seed
        "n": *n
        m: *m
        legend: *legend
        header: *header
        encoding: *encoding
        batch: *batch
        echo: *echo
        solve: *solve
    CellList:
      type: [array, "null"]
      description: Each is `[row, col]`, or with weights `[row, col, weight]`. A name may stand for its line.
      items:
        oneOf:
          - { type: array, minItems: 2, maxItems: 3, items: { type: [number, string] } }
          - $ref: "#/components/schemas/Cell"
    Count:
      type: string
      description: Exact, in decimal. A string, because JavaScript rounds numbers above 2^53.
      pattern: "^(0|-?[1-9][0-9]*)$"
    Value:
      type: string
      description: A real number within one part in 10^9, as `4.25000000000e-1`. Its exponent has no bound.
      pattern: "^[0-9][.][0-9]{11}e[+-][0-9]+$"
    Placement:
      type: array
      items:
        type: object
        required: [row, col]
        properties:
          row: { $ref: "#/components/schemas/Index" }
          col: { $ref: "#/components/schemas/Index" }
          row_name: { type: string }
          col_name: { type: string }
    ChessboardAnswer:
      type: object
      properties:
        k: { type: integer, description: What `full` or `max` came to. }
        parts: { type: integer, description: As asked. }
        seconds: { type: number, description: With `parts` alone. An estimate for the longest part. }
        threads: { type: integer, description: With `parts` alone. What `seconds` reckons on. }
        memory_mb: { type: integer, description: With `parts` alone. A limit that suits each part. }
        format: { const: 1, description: With `part`. Keep the whole line for `combine`. }
        job: { type: string, description: "A hash of the board, the question and the plan." }
        part: { type: integer }
        size: { type: integer, description: How many rook numbers the whole answer has. }
        formula:
          type: array
          description: This part's shares, and how all shares make the whole.
          items:
            type: object
            required: [op, lo, hi]
            properties:
              op: { type: string, enum: [share, add, multiply, scale, lines] }
              lo: { type: integer }
              hi: { type: integer }
              with: { type: array, items: { $ref: "#/components/schemas/Count" } }
              share: { type: array, items: { $ref: "#/components/schemas/Count" } }
        check: { type: string, description: The checksum of a part's line. }
        count:
          $ref: "#/components/schemas/Count"
          description: With `k`. Never an estimate.
        rook_numbers:
          type: array
          description: Without `k`, the count for each k from 0.
          items: { $ref: "#/components/schemas/Count" }
        value:
          $ref: "#/components/schemas/Value"
          description: With `real` and `k`, the total weight of the placements.
        values:
          type: array
          description: With `real` and without `k`, the same for each k from 0.
          items: { $ref: "#/components/schemas/Value" }
        placement:
          description: With `example`. One placement, or `null` if there is none.
          oneOf: [{ $ref: "#/components/schemas/Placement" }, { type: "null" }]
        probabilities: { $ref: "#/components/schemas/Probabilities" }
        samples:
          type: array
          description: Independent, and exactly uniform or in proportion to their weights.
          items: { $ref: "#/components/schemas/Placement" }
        solutions:
          type: array
          description: Distinct; all of them if there are no more than `list`.
          items: { $ref: "#/components/schemas/Placement" }
        cover:
          type: object
          description: With `explain`. The fewest lines that hold every usable cell; no more pieces fit.
          required: [rows, cols]
          properties:
            rows: { type: array, items: { $ref: "#/components/schemas/Index" } }
            cols: { type: array, items: { $ref: "#/components/schemas/Index" } }
        blocked:
          type: object
          description: >-
            With `explain`, where `full` does not fit. The lines of `side` need more than the others,
            which are all that is open to them, can give. None can be spared.
          required: [side, rows, cols, text]
          properties:
            side: { type: string, enum: [rows, cols] }
            rows: { type: array, items: { $ref: "#/components/schemas/Index" } }
            cols: { type: array, items: { $ref: "#/components/schemas/Index" } }
            text: { type: string }
        estimate:
          type: object
          description: A statistical 99% interval for the count, in strings such as `6.541e+127` or `11400`.
          required: [value, low, high]
          properties:
            value: { type: string }
            low: { type: string }
            high: { type: string }
        read:
          type: object
          description: >-
            With `echo`. The input in its clean form: `board`, or `n`, `m` and `cells` for a list of
            cells on a board above 2048×2048.
          properties:
            board: { $ref: "#/components/schemas/Grid" }
            "n": { type: integer }
            m: { type: integer }
            cells: { $ref: "#/components/schemas/CellList" }
            k: { $ref: "#/components/schemas/Pieces" }
            weighted: { type: boolean }
            real: { type: boolean }
            min_cycle: { $ref: "#/components/schemas/MinCycle" }
            row_capacity: { $ref: "#/components/schemas/Capacity" }
            col_capacity: { $ref: "#/components/schemas/Capacity" }
            row_names: { $ref: "#/components/schemas/Names" }
            col_names: { $ref: "#/components/schemas/Names" }
        seed: { $ref: "#/components/schemas/Seed" }
        notes: { $ref: "#/components/schemas/Notes" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        fixes: { $ref: "#/components/schemas/Fixes" }

    Cell:
      type: object
      required: [row, col]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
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
            - /problems/unsupported-encoding
            - /problems/time-limit
            - /problems/memory-limit
            - /problems/headers-too-large
            - /problems/internal
            - /problems/overloaded
        title: { type: string }
        status: { type: integer }
        detail:
          type: string
          description: The cause, the place and the fix. Rows and columns in it count from 1.
        cause:
          type: string
          description: The detail without its advice, for a client that shows `fixes` instead.
        field:
          type: string
          description: The field or query parameter at fault.
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        line:
          type: integer
          minimum: 1
          description: The line of the body, from 1.
        legend:
          type: string
          description: A `legend` that would settle the refusal, if its guess at the meaning is right.
        fixes: { $ref: "#/components/schemas/Fixes" }
        cases:
          type: integer
          description: The cases of a contest file that was refused for having several.

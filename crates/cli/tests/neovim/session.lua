-- Edits a sample in Neovim, and never saves it. The arguments are the path of hlslc and the manual's page on editors.

local TIMEOUT_MS = 30000

---@param what string
---@param condition fun(): boolean
local function await(what, condition)
  assert(vim.wait(TIMEOUT_MS, condition), "timed out waiting for " .. what)
end

---@return vim.Diagnostic[]
local function diagnostics()
  return vim.diagnostic.get(0)
end

vim.env.PATH = vim.fs.dirname(arg[1]) .. ":" .. vim.env.PATH
local page = table.concat(vim.fn.readfile(arg[2]), "\n")
assert(loadstring(page:match("```lua\n(.-)```")))()
vim.cmd.edit("pbr.hlsl")
local shader = vim.api.nvim_get_current_buf()

-- Diagnostics, after text in which bytes, characters and UTF-16 units all differ.
local line = "/* é😀 */ float3 eye() { return cameraPosition * typo; }"
vim.api.nvim_buf_set_lines(shader, -1, -1, true, { line })
await("an error", function()
  return #diagnostics() > 0
end)
local found, row = diagnostics()[1], vim.api.nvim_buf_line_count(shader) - 1
assert(found.message == "use of undeclared identifier 'typo'", found.message)
assert(found.lnum == row and line:sub(found.col + 1, found.end_col) == "typo", vim.inspect(found))

-- Hover, while the error is there.
vim.fn.search("cameraPosition \\* typo")
vim.lsp.buf.hover()
await("the hover window", function()
  return vim.b[shader].lsp_floating_preview ~= nil
end)
local popup = vim.api.nvim_win_get_buf(vim.b[shader].lsp_floating_preview)
local shown = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true), "\n")
assert(shown:find("float3 cameraPosition") and shown:find("offset 192, size 12 bytes"), shown)

vim.api.nvim_buf_set_text(shader, row, found.col, row, found.end_col, { "time" })
await("the error to go", function()
  return #diagnostics() == 0
end)

-- Go to definition, two includes deep.
vim.lsp.buf.definition()
await("the jump", function()
  return vim.api.nvim_get_current_buf() ~= shader
end)
assert(vim.fn.expand("%:t") == "frame.hlsli" and vim.fn.expand("<cword>") == "cameraPosition", vim.fn.getline("."))

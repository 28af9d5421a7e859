-- Edits a prompt in a headless Neovim, through the calls that a user's keys make.

-- Only a failure waits this long.
local PATIENCE_MS = 60000

local function await(what, expected, observe)
  local holds = vim.wait(PATIENCE_MS, function()
    return vim.deep_equal(observe(), expected)
  end, 10)
  assert(holds, ("%s: got %s, expected %s"):format(what, vim.inspect(observe()), vim.inspect(expected)))
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

-- The rule of each diagnostic, and the words that it underlines.
local function underlined()
  local marks = vim.tbl_map(function(found)
    return found.code .. ": " .. (lines()[found.lnum + 1] or ""):sub(found.col + 1, found.end_col)
  end, vim.diagnostic.get(0))
  table.sort(marks)
  return marks
end

local function choose(words, title)
  assert(vim.fn.search(words, "cw") > 0, words)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(title, 1, true) ~= nil
    end,
  })
end

-- All that is drawn over the buffers: floating windows and virtual lines.
local function overlays()
  local drawn = vim.tbl_map(function(window)
    return vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  end, vim.api.nvim_list_wins())
  return vim.inspect({ drawn, vim.lsp.codelens.get() })
end

local function await_overlay(pattern)
  await(pattern, true, function()
    return overlays():find(pattern) ~= nil or overlays()
  end)
end

vim.fn.writefile({ 'ignore = ["unstructured", "missing-format"]' }, "hone.toml")
vim.fn.writefile({ "# İş 😀\r", "\r", "Greet Ayşe with 😀. Please list 3 risks.\r" }, "a.prompt.md")
vim.cmd.edit("a.prompt.md")
await("the diagnostic", { "filler: Please" }, underlined)
await_overlay("%d+ tokens · score %d+")

vim.fn.search("Please")
vim.lsp.buf.hover()
await_overlay("%*%*filler%*%*")

choose("Please", "Remove")
await("the quick fix", { "# İş 😀", "", "Greet Ayşe with 😀. List 3 risks." }, lines)
await("the fixed text", {}, underlined)

vim.cmd.normal("GoHandle the form input.")
await("typing", { "vague-verb: Handle" }, underlined)
choose("Handle", "Disable")
await("disabling", {}, underlined)

vim.cmd.write()
local saved = table.concat(vim.fn.readfile("a.prompt.md", "b"), "\n")
local ending = "List 3 risks.\r\n<!-- hone: disable-next-line vague-verb -->\r\nHandle the form input.\r\n"
assert(vim.endswith(saved, ending), saved)

vim.fn.writefile({ 'SYSTEM_PROMPT = "You are İpek 😀.\\nPlease list 3 risks."' }, "app.py")
vim.cmd.edit("app.py")
await("the diagnostic in code", { "filler: Please" }, underlined)
choose("Please", "Apply all safe fixes")
await("the fix in code", { 'SYSTEM_PROMPT = "You are İpek 😀.\\nList 3 risks."' }, lines)

-- The project's root comes before Package.swift: the stories of a local package are used, and tested, outside it.
local root_markers = { { '.stories.yaml', '.git' }, 'native_book_config.json', 'config.yaml', 'Package.swift' }

---@type vim.lsp.Config
return {
  cmd = { 'stories-lsp', 'serve' },
  filetypes = { 'swift', 'xml' },
  root_dir = function(buffer, start_in)
    local extension = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ':e')
    if vim.bo[buffer].filetype ~= 'xml' or extension == 'storyboard' or extension == 'xib' then
      start_in(vim.fs.root(buffer, root_markers) or vim.fn.getcwd())
    end
  end,
}

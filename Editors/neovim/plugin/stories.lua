if vim.g.loaded_stories then
  return
end
vim.g.loaded_stories = true

vim.filetype.add({ extension = { storyboard = 'xml', xib = 'xml' } })
vim.lsp.enable('stories')

vim.api.nvim_create_user_command('Stories', function(command)
  require('stories').pick(command.args)
end, { nargs = '*', desc = 'List the stories that match, and jump to one' })

vim.api.nvim_create_user_command('StorySnapshot', function(command)
  require('stories').open_snapshot(command.args)
end, {
  nargs = '?',
  complete = function(prefix)
    return require('stories').variants(prefix)
  end,
  desc = 'Open a snapshot of the story at the cursor',
})

vim.api.nvim_create_user_command('StoriesAffected', function()
  require('stories').affected()
end, { desc = 'List the stories that an edit to the declaration at the cursor would affect' })

vim.api.nvim_create_user_command('StoryRename', function(command)
  require('stories').rename(command.args)
end, { nargs = '?', desc = 'Rename the story at the cursor, and move its snapshots' })

-- When an edit moves a file that is loaded, Neovim writes the buffer to the new name, and would add a newline to it.
vim.api.nvim_create_autocmd('BufReadPost', {
  group = vim.api.nvim_create_augroup('stories', {}),
  pattern = { '*.png', '*.jpg', '*.jpeg', '*.heic' },
  command = 'setlocal nofixendofline',
})

-- ARGV[1]: commands with their arguments, as JSON. Runs none, and names those that would be refused.
local refused = {}
if not redis.acl_check_cmd then return refused end -- Before Redis 7.
for _, words in ipairs(cjson.decode(ARGV[1])) do
  local exists, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if not (exists and allowed) then refused[#refused + 1] = words[1] end
end
return refused

-- KEYS: the room and its log. ARGV: the version that it must have, seconds to live, the names of
-- the only fields to keep (as JSON; none keeps everything), then fields to write.
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[1] then return 0 end
local writes, names = { unpack(ARGV, 4) }, cjson.decode(ARGV[3])
if names[1] then
  for i, value in ipairs(redis.call('HMGET', KEYS[1], unpack(names))) do
    if value then
      table.insert(writes, names[i])
      table.insert(writes, value)
    end
  end
  -- A hash that is made anew gets Redis's compact encoding. Deleting fields would not give it that.
  redis.call('UNLINK', KEYS[1], KEYS[2])
end
redis.call('HSET', KEYS[1], unpack(writes))
redis.call('EXPIRE', KEYS[1], ARGV[2])
redis.call('EXPIRE', KEYS[2], ARGV[2])
return 1

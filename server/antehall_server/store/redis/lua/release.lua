-- KEYS: the room. ARGV: the epoch.
if redis.call('HGET', KEYS[1], 'epoch') == ARGV[1] then
  redis.call('HSET', KEYS[1], 'owner', '', 'process', '')
end
